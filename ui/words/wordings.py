"""Each rule in words, once. `rulebook.py` makes the felt's print, headings and descriptions out of these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from engine.game.games import GAMES
from engine.game.money import DOLLAR, dollars
from engine.game.rules import Rules
from engine.game.side_bets import SIDE_BET_NAMES, SideBet
from ui.words.numbers import counted


@dataclass(frozen=True)
class Wording:
    """The words for one field of `Rules`."""

    name: str
    help: str
    phrase: Callable[[Any], str]  # says what a value means, and can stand in a list of rules
    choices: Mapping[Any, str] = field(default_factory=dict)  # a switch or an amount has none
    felt: Literal["always", "if unusual", "never"] = "if unusual"  # whether the felt's band prints it
    changes_chart: bool = True
    applies: Callable[[Rules], bool] = lambda _: True  # false where it would be idle to mention it
    example: str = ""  # cards for a lesson in How to play, at a table that has this rule; "-" is face down
    side_bet: SideBet | None = None


def _either(on: str, off: str) -> Callable[[bool], str]:
    return lambda value: on if value else off


def _splits(rules: Rules) -> bool:
    return rules.max_hands > 1


def _hides_a_card(rules: Rules) -> bool:
    return not rules.variant.exposed


def depth_words(depth: float) -> str:
    return f"{round(depth * 100, 1):g}%" if depth else "One round"


WORDINGS = {
    "game": Wording(
        "Game",
        "Spanish 21, Free Bet and Double Exposure each give you something, and take something back.",
        lambda game: "blackjack" if game == "blackjack" else GAMES[game].name,
        {game: variant.name for game, variant in GAMES.items()},
        felt="never",
        applies=lambda rules: rules.game != "blackjack",
    ),
    "decks": Wording(
        "Decks",
        "Fewer decks favour you a little.",
        lambda decks: counted(decks, "deck"),
        {decks: str(decks) for decks in range(1, 9)},
        felt="never",
    ),
    "penetration": Wording(
        "Dealt before a shuffle",
        "How deep the cut card lies in the shoe.",
        lambda depth: f"{depth_words(depth)} dealt before a shuffle" if depth else "shuffled after every round",
        {depth: depth_words(depth) for depth in (0.0, 0.25, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9)},
        felt="never",
        changes_chart=False,
    ),
    "blackjack_pays": Wording(
        "Blackjack pays",
        "What 21 in your first two cards wins.",
        lambda odds: f"blackjack pays {odds.replace(':', ' to ')}",
        {odds: odds.replace(":", " to ") for odds in ("3:2", "6:5", "1:1", "2:1")},
        felt="never",
        changes_chart=False,
    ),
    "dealer_hits_soft_17": Wording(
        "Dealer hits soft 17",
        "The dealer draws again on a 17 that counts an ace as 11.",
        _either("dealer hits soft 17", "dealer stands on all 17s"),
        felt="never",
    ),
    "insurance": Wording(
        "Insurance",
        "Under an ace, bet half your bet that the dealer has blackjack. It is rarely wise.",
        _either("insurance pays 2 to 1", "no insurance"),
        felt="always",
        changes_chart=False,
        applies=_hides_a_card,
        example="Ac -",
    ),
    "hole_card": Wording(
        "Hole card",
        "With none, the dealer’s second card comes last, and can still make blackjack.",
        {"peek": "dealer peeks", "none": "no hole card"}.__getitem__,
        {"peek": "Dealer peeks", "none": "None"},
        applies=_hides_a_card,
    ),
    "original_bets_only": Wording(
        "Original bets only",
        "With no hole card, a dealer’s blackjack takes one bet. Doubled and split stakes come back.",
        _either("original bets only", "all stakes at risk"),
        applies=lambda rules: rules.original_bets_only,
        example="Kc Ad",
    ),
    "double_on": Wording(
        "Double on",
        "Which two-card hands may double their stake.",
        {"any": "double any two cards", "9-11": "double on hard 9–11", "10-11": "double on hard 10–11"}.__getitem__,
        {"any": "Any two cards", "9-11": "Hard 9 to 11", "10-11": "Hard 10 or 11"},
        felt="never",
        applies=lambda rules: not rules.variant.double_any_cards,
    ),
    "double_after_split": Wording(
        "Double after a split",
        "A hand made by splitting may double.",
        _either("double after a split", "no double after a split"),
        felt="never",
        applies=_splits,
    ),
    "redouble": Wording(
        "Redouble",
        "In Spanish 21, a doubled hand may double its whole stake again, up to three doubles in all.",
        _either("redoubling", "no redoubling"),
        applies=lambda rules: rules.redouble,
        example="Ah 2c 3h 4d",
    ),
    "max_hands": Wording(
        "Split to",
        "The most hands that one bet can become.",
        lambda hands: f"split to {hands} hands" if hands > 1 else "no splitting",
        {1: "No splitting", 2: "2 hands", 3: "3 hands", 4: "4 hands"},
        felt="never",
    ),
    "resplit_aces": Wording(
        "Resplit aces",
        "A split ace that draws an ace may split again.",
        _either("resplit aces", "no resplitting aces"),
        felt="never",
        applies=_splits,
    ),
    "hit_split_aces": Wording(
        "Hit split aces",
        "When off, a split ace gets one card and cannot double.",
        _either("hit split aces", "one card to split aces"),
        felt="never",
        applies=_splits,
    ),
    "surrender": Wording(
        "Surrender",
        "Give up your first two cards and keep half the bet, unless the dealer has peeked and found blackjack.",
        {
            "none": "no surrender",
            "late": "late surrender",
            "early": "early surrender",
            "early-ten": "early surrender, not against an ace",
        }.__getitem__,
        {"none": "Not allowed", "late": "Late", "early": "Early", "early-ten": "Early, except A"},
        example="Jd 6s",
    ),
    "charlie": Wording(
        "Charlie",
        "Reach this many cards without busting, and you beat anything but a blackjack.",
        lambda cards: f"{cards}-card Charlie" if cards else "no Charlie",
        {0: "None", 5: "5 cards", 6: "6 cards", 7: "7 cards"},
        applies=lambda rules: rules.charlie > 0,
        example="2h 3s Ac 4d 2c",
    ),
    "perfect_pairs": Wording(
        SIDE_BET_NAMES[SideBet.PAIRS],
        "A side bet that your first two cards are of one rank, best if of one suit.",
        _either("Perfect Pairs", "no Perfect Pairs"),
        felt="never",
        changes_chart=False,
        applies=lambda rules: rules.perfect_pairs,
        example="Qh Qd",
        side_bet=SideBet.PAIRS,
    ),
    "twenty_one_plus_three": Wording(
        SIDE_BET_NAMES[SideBet.PLUS_THREE],
        "A side bet that your first two cards and the dealer’s upcard make a poker hand.",
        {"none": "no 21+3", "flat": "flat 21+3", "tiered": "tiered 21+3"}.__getitem__,
        {"none": "Not offered", "flat": "Flat", "tiered": "Tiered"},
        felt="never",
        changes_chart=False,
        applies=lambda rules: rules.twenty_one_plus_three != "none",
        example="7s 8s 9s",
        side_bet=SideBet.PLUS_THREE,
    ),
    "match_the_dealer": Wording(
        SIDE_BET_NAMES[SideBet.MATCH],
        "A side bet in Spanish 21 that your first two cards have the upcard’s rank, best if they have its suit too.",
        _either("Match the Dealer", "no Match the Dealer"),
        felt="never",
        changes_chart=False,
        applies=lambda rules: rules.match_the_dealer,
        example="9h 9s",
        side_bet=SideBet.MATCH,
    ),
    "min_bet": Wording(
        "Minimum bet",
        "In whole dollars, on each hand.",
        lambda bet: f"minimum bet {dollars(bet * DOLLAR)}",
        felt="never",
        changes_chart=False,
    ),
    "max_bet": Wording(
        "Maximum bet",
        "In whole dollars, up to $1,000,000.",
        lambda bet: f"maximum bet {dollars(bet * DOLLAR)}",
        felt="never",
        changes_chart=False,
    ),
}
