"""The side bets: which of them a table takes, the lines that win, and what each line pays."""

from collections.abc import Mapping
from enum import StrEnum

from engine.game.cards import RANKS, Card
from engine.game.money import Cents
from engine.game.rules import Rules


class SideBet(StrEnum):
    PAIRS = "pairs"
    PLUS_THREE = "21+3"
    MATCH = "match"


class Line(StrEnum):
    """A way for a side bet to win."""

    PERFECT_PAIR = "perfect-pair"
    COLOURED_PAIR = "coloured-pair"
    MIXED_PAIR = "mixed-pair"
    SUITED_TRIPS = "suited-trips"
    STRAIGHT_FLUSH = "straight-flush"
    THREE_OF_A_KIND = "three-of-a-kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    TWO_SUITED_MATCHES = "two-suited-matches"
    MIXED_MATCHES = "mixed-matches"  # one suited, and one not
    SUITED_MATCH = "suited-match"
    TWO_MATCHES = "two-matches"
    MATCH = "match"


SIDE_BET_NAMES = {SideBet.PAIRS: "Perfect Pairs", SideBet.PLUS_THREE: "21+3", SideBet.MATCH: "Match the Dealer"}

_PAIRS = {Line.PERFECT_PAIR: 25, Line.COLOURED_PAIR: 12, Line.MIXED_PAIR: 6}
_TIERED = {Line.SUITED_TRIPS: 100, Line.STRAIGHT_FLUSH: 40, Line.THREE_OF_A_KIND: 30, Line.STRAIGHT: 10, Line.FLUSH: 5}
_PLUS_THREE = {"none": {}, "flat": dict.fromkeys(_TIERED, 9), "tiered": _TIERED}
_MATCHES = {  # by the number of suited matches, and of others
    (2, 0): Line.TWO_SUITED_MATCHES,
    (1, 1): Line.MIXED_MATCHES,
    (1, 0): Line.SUITED_MATCH,
    (0, 2): Line.TWO_MATCHES,
    (0, 1): Line.MATCH,
}
_RED = "hd"
_STRAIGHTS = {frozenset((RANKS + "A")[low : low + 3]) for low in range(len(RANKS) - 1)}


def pay_table(rules: Rules, bet: SideBet) -> Mapping[Line, int]:
    """Return what each line pays to one, best line first. It is empty if the table does not take this bet."""
    if bet is SideBet.PLUS_THREE:
        return _PLUS_THREE[rules.twenty_one_plus_three]
    if bet is SideBet.MATCH:
        suited, other = (12, 3) if rules.decks >= 7 else (9, 4)
        pays = {line: suited * same + other * rest for (same, rest), line in _MATCHES.items()}
        return pays if rules.match_the_dealer else {}
    return _PAIRS if rules.perfect_pairs else {}


def side_bets_of(rules: Rules) -> tuple[SideBet, ...]:
    """Return the side bets that a table with these rules takes."""
    return tuple(bet for bet in SideBet if pay_table(rules, bet))


def best_line(bet: SideBet, first: Card, second: Card, upcard: Card) -> Line | None:
    """Return the best line that a hand's first two cards and the upcard make, or None if the bet loses.

    >>> [str(best_line(bet, Card("9h"), Card("9d"), Card("9s"))) for bet in SideBet]
    ['coloured-pair', 'three-of-a-kind', 'two-matches']
    """
    if bet is SideBet.MATCH:
        suited = (first, second).count(upcard)
        return _MATCHES.get((suited, (first[0], second[0]).count(upcard[0]) - suited))
    return _pair_line(first, second) if bet is SideBet.PAIRS else _poker_line(first, second, upcard)


def side_profit(rules: Rules, bet: SideBet, stake: Cents, line: Line | None) -> Cents:
    """Return what a side bet wins on this line. With no line, it loses its stake."""
    return stake * pay_table(rules, bet)[line] if line else -stake


def _pair_line(first: Card, second: Card) -> Line | None:
    if first[0] != second[0]:
        return None
    if first == second:
        return Line.PERFECT_PAIR
    return Line.COLOURED_PAIR if (first[1] in _RED) == (second[1] in _RED) else Line.MIXED_PAIR


def _poker_line(*cards: Card) -> Line | None:
    ranks, suited = {card[0] for card in cards}, len({card[1] for card in cards}) == 1
    if len(ranks) == 1:
        return Line.SUITED_TRIPS if suited else Line.THREE_OF_A_KIND
    if ranks in _STRAIGHTS:
        return Line.STRAIGHT_FLUSH if suited else Line.STRAIGHT
    return Line.FLUSH if suited else None
