"""How each game differs from blackjack, in words: what the player is given, and what is taken in return."""

from collections.abc import Callable
from typing import NamedTuple

from engine.game.rules import Rules


class Difference(NamedTuple):
    applies: Callable[[Rules], bool]
    given: bool  # it favours the player
    phrase: str  # as it stands in a list of rules
    help: str
    example: str  # cards for a lesson; "-" is face down
    on_felt: bool = True
    lists_bonuses: bool = False


DIFFERENCES = (
    Difference(
        lambda rules: rules.variant.twenty_one_always_wins,
        True,
        "your 21 always wins",
        "Reach 21 and you are paid, whatever the dealer would have made. Your blackjack beats the dealer’s too.",
        "Kh 6c 5h",
    ),
    Difference(
        lambda rules: rules.variant.bonuses,
        True,
        "bonus 21s",
        "A 21 of five cards or more, a 6-7-8 or a 7-7-7 pays from 3 to 2 up to 3 to 1, unless you doubled.",
        "6s 7s 8s",
        lists_bonuses=True,
    ),
    Difference(
        lambda rules: rules.variant.double_any_cards,
        True,
        "double on any number of cards",
        "You may double even after a hit. You get exactly one more card.",
        "2h 4c 5h",
        on_felt=False,
    ),
    Difference(
        lambda rules: rules.variant.rescue,
        True,
        "rescue after a double",
        "If a double goes badly, give the hand up and take back half of all that you staked on it.",
        "6d 5s 2c",
        on_felt=False,
    ),
    Difference(
        lambda rules: all(card[0] != "T" for card in rules.pack),
        False,
        "no 10-spots",
        "Jacks, queens and kings stay, but the 10-spots leave each pack. Blackjacks are rarer, and dealers bust less.",
        "9h Jc",
    ),
    Difference(
        lambda rules: rules.variant.free_bets,
        True,
        "free doubles and splits",
        "The house pays to double a hard 9, 10 or 11, and to split any pair but tens. Its token wins like money.",
        "6d 5s",
    ),
    Difference(
        lambda rules: rules.variant.pushes_on_22,
        False,
        "dealer’s 22 pushes",
        "A dealer who makes exactly 22 has not bust. Every hand still standing gets its bet back; a blackjack wins.",
        "6d Ks 6h",
    ),
    Difference(
        lambda rules: rules.variant.exposed,
        True,
        "both dealer’s cards face up",
        "You know the dealer’s total before you play.",
        "Kd 6c",
    ),
    Difference(
        lambda rules: rules.variant.ties_lose,
        False,
        "dealer wins ties",
        "Equal totals lose, even 21 against 21. Only your blackjack always wins.",
        "Kh 9c",
    ),
    Difference(
        lambda rules: rules.game != "blackjack" and rules.terms.blackjack_tenths < Rules().terms.blackjack_tenths,
        False,
        "blackjack pays less",
        "An ace and a ten-value win less than the usual 3 to 2.",
        "As Kh",
        on_felt=False,
    ),
)


def differences_from_blackjack(rules: Rules) -> list[Difference]:
    """Return what a table's game changes, with what it gives the player first."""
    return sorted((each for each in DIFFERENCES if each.applies(rules)), key=lambda each: not each.given)
