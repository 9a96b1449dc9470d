"""The rules in words."""

from typing import Any

from engine.game.money import DOLLAR, dollars
from engine.game.rules import PRESETS, Rules

# Each field's name, its explanation, and its choices. A switch or an amount has none.
FIELDS: dict[str, tuple[str, str, dict[Any, str]]] = {
    "decks": ("Decks", "Fewer decks favour you a little.", {decks: str(decks) for decks in range(1, 9)}),
    "penetration": ("Dealt before a shuffle", "How deep the cut card lies in the shoe.", {}),
    "blackjack_pays": (
        "Blackjack pays",
        "What 21 in your first two cards wins.",
        {odds: odds.replace(":", " to ") for odds in ("3:2", "6:5", "1:1", "2:1")},
    ),
    "hole_card": (
        "Hole card",
        "With none, a late dealer blackjack takes doubles and splits too.",
        {"peek": "Dealer peeks", "none": "None"},
    ),
    "dealer_hits_soft_17": ("Dealer hits soft 17", "The dealer draws again on a 17 that counts an ace as 11.", {}),
    "insurance": ("Insurance", "A side bet under a dealer’s ace; includes even money.", {}),
    "double_on": (
        "Double on",
        "Which two-card hands may double their stake.",
        {"any": "Any two cards", "9-11": "Hard 9 to 11", "10-11": "Hard 10 or 11"},
    ),
    "double_after_split": ("Double after a split", "A hand made by splitting may double.", {}),
    "max_hands": (
        "Split to",
        "The most hands that one bet can become.",
        {1: "No splitting", 2: "2 hands", 3: "3 hands", 4: "4 hands"},
    ),
    "surrender": (
        "Surrender",
        "Give up your first two cards for half the bet, after the peek.",
        {"none": "Not allowed", "late": "Late"},
    ),
    "resplit_aces": ("Resplit aces", "A split ace that draws an ace may split again.", {}),
    "hit_split_aces": ("Hit split aces", "When off, a split ace gets one card and cannot double.", {}),
    "min_bet": ("Minimum bet", "In whole dollars, on each hand.", {}),
    "max_bet": ("Maximum bet", "In whole dollars, up to $1,000,000.", {}),
}


def edge_words(edge: float) -> str:
    """
    >>> edge_words(0.001566), edge_words(-0.021)
    ('House edge 0.157%', 'Your edge 2.100%')
    """
    return f"{'House' if edge >= 0 else 'Your'} edge {abs(edge):.3%}"


PRESET_NAMES = {name: name.replace("-", " ").capitalize() for name in PRESETS if name not in ("macau", "casino")}


def decks(rules: Rules) -> str:
    return f"{rules.decks} deck{'s' * (rules.decks > 1)}"


def limits(rules: Rules) -> str:
    return f"{dollars(rules.min_bet * DOLLAR)}–{dollars(rules.max_bet * DOLLAR)}"


def preset_of(rules: Rules) -> str | None:
    """The preset that plays the same, whatever the limits."""
    return next((name for name in PRESET_NAMES if PRESETS[name].terms == rules.terms), None)


def rules_name(rules: Rules) -> str:
    return PRESET_NAMES.get(preset_of(rules) or "", "House rules")


def summary(rules: Rules) -> str:
    return f"{rules_name(rules)} · {decks(rules)} · {limits(rules)}"


def rules_in_full(rules: Rules) -> str:
    """Every rule that can change a square.

    >>> rules_in_full(Rules(decks=1, max_hands=1, surrender="late"))
    '1 deck · dealer stands on soft 17 · dealer peeks · double any two cards · no splitting · late surrender'
    """
    splits = [
        f"{'' if rules.double_after_split else 'no '}double after a split",
        f"split to {rules.max_hands} hands",
        f"{'resplit' if rules.resplit_aces else 'no resplitting'} aces",
        "hit split aces" if rules.hit_split_aces else "one card to split aces",
    ]
    return " · ".join(
        [
            decks(rules),
            f"dealer {'hits' if rules.dealer_hits_soft_17 else 'stands on'} soft 17",
            "dealer peeks" if rules.hole_card == "peek" else "no hole card",
            "double any two cards" if rules.double_on == "any" else f"double on {rules.double_on.replace('-', '–')}",
            *(splits if rules.max_hands > 1 else ["no splitting"]),
            "late surrender" if rules.surrender == "late" else "no surrender",
        ]
    )
