"""A table's rules in words, put together from `WORDINGS` for the felt, the headings, the form and the lab."""

import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from fractions import Fraction

from engine.game.bonuses import BONUS_TENTHS, Bonus
from engine.game.money import DOLLAR, dollars
from engine.game.rules import PRESETS, Rules
from engine.game.side_bets import SIDE_BET_NAMES, Line, SideBet
from ui.words.games import differences_from_blackjack
from ui.words.wordings import WORDINGS, Wording

CLASSIC = Rules()
LIMITS = ("min_bet", "max_bet")
_SWITCH = {True: "On", False: "Off"}
PRESET_NAMES = {  # each says where such a table is found
    "classic": "Classic",
    "shoe": "Atlantic City shoe",
    "strip": "Las Vegas Strip",
    "double-deck": "Downtown double deck",
    "single-deck": "Reno single deck",
    "european": "European",
    "macau": "Macau",
    "casino": "Resort casino",
    "party": "Charity party",
    "six-five": "Tourist trap 6:5",
    "spanish-21": "Spanish 21",
    "free-bet": "Free Bet",
    "double-exposure": "Double Exposure",
}
LINE_NAMES = {line: line.replace("-", " ").capitalize() for line in Line} | {
    Line.SUITED_TRIPS: "Suited three of a kind",
    Line.MIXED_MATCHES: "Two matches, one suited",
}
BONUS_NAMES = {
    Bonus.FIVE_CARDS: "Five-card 21",
    Bonus.SIX_CARDS: "Six-card 21",
    Bonus.SEVEN_CARDS: "Seven-card 21",
    Bonus.MIXED_678: "Mixed 6-7-8",
    Bonus.SUITED_678: "Suited 6-7-8",
    Bonus.SPADES_678: "Spades 6-7-8",
    Bonus.MIXED_777: "Mixed 7-7-7",
    Bonus.SUITED_777: "Suited 7-7-7",
    Bonus.SPADES_777: "Spades 7-7-7",
}


def bonus_odds(bonus: Bonus) -> str:
    """Return what a bonus pays.

    >>> bonus_odds(Bonus.FIVE_CARDS), bonus_odds(Bonus.SPADES_777)
    ('3 to 2', '3 to 1')
    """
    odds = Fraction(BONUS_TENTHS[bonus], 10)
    return f"{odds.numerator} to {odds.denominator}"


def phrase(rules: Rules, name: str) -> str:
    """Return one rule of these in words, as it stands in the middle of a sentence."""
    return WORDINGS[name].phrase(getattr(rules, name))


def opening(words: str) -> str:
    """Return these words as they stand at the start of a sentence."""
    return words[:1].upper() + words[1:]


def in_force(rules: Rules) -> dict[str, Wording]:
    """Return the wording of every rule that is worth mentioning at this table."""
    return {name: wording for name, wording in WORDINGS.items() if wording.applies(rules)}


def decks(rules: Rules) -> str:
    return phrase(rules, "decks")


def limits(rules: Rules) -> str:
    return f"{dollars(rules.min_bet * DOLLAR)}–{dollars(rules.max_bet * DOLLAR)}"


def preset_of(rules: Rules) -> str | None:
    """Return the preset that plays the same, whatever the limits."""
    usual_limits = replace(rules, min_bet=CLASSIC.min_bet, max_bet=CLASSIC.max_bet)
    return next((name for name, preset in PRESETS.items() if preset == usual_limits), None)


def cloth(rules: Rules) -> str:
    """Return which cloth a table has: its preset's, or else its game's."""
    return preset_of(rules) or rules.game


def rules_name(rules: Rules) -> str:
    own = f"{rules.variant.name}, house rules" if WORDINGS["game"].applies(rules) else "House rules"
    return PRESET_NAMES.get(preset_of(rules) or "", own)


def summary(rules: Rules) -> str:
    return f"{rules_name(rules)} · {decks(rules)} · {limits(rules)}"


def rules_in_full(rules: Rules) -> str:
    """Return every rule that can change a square of the chart.

    >>> rules_in_full(Rules(decks=1, max_hands=1, surrender="late"))
    '1 deck · dealer stands on all 17s · dealer peeks · double any two cards · no splitting · late surrender'
    """
    return " · ".join(phrase(rules, name) for name, wording in in_force(rules).items() if wording.changes_chart)


def felt_lines(rules: Rules) -> tuple[str, ...]:
    """Return what is printed on the felt: the large line, the small one, and each rule in the band.

    >>> felt_lines(Rules(charlie=5))
    ('Blackjack pays 3 to 2', 'Dealer stands on all 17s · 6 decks · $5–$500', 'Insurance pays 2 to 1', '5-card Charlie')
    """
    band = [opening(each.phrase) for each in differences_from_blackjack(rules) if each.on_felt]
    band += [
        opening(phrase(rules, name))
        for name, wording in in_force(rules).items()
        if wording.felt == "always" or (wording.felt == "if unusual" and getattr(rules, name) != getattr(CLASSIC, name))
    ]
    small = opening(phrase(rules, "dealer_hits_soft_17")), decks(rules), limits(rules)
    pays = opening(phrase(rules, "blackjack_pays"))
    if rules.game == CLASSIC.game:
        return pays, " · ".join(small), *band
    return rules.variant.name, " · ".join(small), pays, *band


def differences(rules: Rules, other: Rules) -> list[str]:
    """Return a phrase for each rule of `rules` that differs from `other`, apart from those that `summary` gives.

    >>> differences(Rules(decks=2, surrender="late"), Rules(charlie=5))
    ['late surrender', 'no Charlie']
    """
    names = [name for name in WORDINGS if name != "decks" and name not in LIMITS]
    return [phrase(rules, name) for name in names if getattr(rules, name) != getattr(other, name)]


def as_cells(rules: Rules) -> dict[str, object]:
    """Return each field's value for a spreadsheet, which would take "3:2" for a time and "9-11" for a date.

    >>> as_cells(Rules())["blackjack_pays"]
    '3 to 2'
    """
    return {
        name: re.sub(r"(?<=\d)[:-]", " to ", value) if isinstance(value, str) else value
        for name, value in asdict(rules).items()
    }


def gave_way(rules: Rules, reasons: Mapping[str, str]) -> str:
    """Return a sentence for each field that `adjust` changed.

    >>> gave_way(Rules(hole_card="none"), {"hole_card": "Early surrender needs a dealer with no hole card"})
    'Early surrender needs a dealer with no hole card, so “Hole card” is now “None”.'
    """
    sentences = []
    for name, reason in reasons.items():
        wording, value = WORDINGS[name], getattr(rules, name)
        now = f"“{(wording.choices or _SWITCH)[value]}”"
        sentences.append(f"{reason}, so “{wording.name}” is now {now}.")
    return " ".join(sentences)


def side_edge_words(bet: SideBet, edge: float) -> str:
    """Return who has the edge in a side bet, and how much.

    >>> side_edge_words(SideBet.PAIRS, 0.0611), side_edge_words(SideBet.PAIRS, -0.0174)
    ('The house keeps 6.11% of Perfect Pairs', 'You gain 1.74% on Perfect Pairs')
    """
    name = SIDE_BET_NAMES[bet]
    return f"The house keeps {edge:.2%} of {name}" if edge >= 0 else f"You gain {-edge:.2%} on {name}"


def edge_words(edge: float) -> str:
    """Return who has the edge, and how much.

    >>> edge_words(0.001566), edge_words(-0.021)
    ('House edge 0.157%', 'Your edge 2.100%')
    """
    return f"{'House' if edge >= 0 else 'Your'} edge {abs(edge):.3%}"
