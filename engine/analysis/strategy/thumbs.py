"""Rules of thumb: a blackjack chart boiled down to a few sentences, the most valuable first. This needs no numba.

A learner starts by copying the dealer. Each rule is a block of squares in all of which the chart agrees with it. The
next one is the block that gains most, judged by how often its hands come up and by the chart's values.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, groupby, product
from typing import NamedTuple

from engine.analysis.strategy.chart import UPCARDS, Cell, Chart, Section, Square, square
from engine.game.actions import Action, Decision, allowed
from engine.game.asked import Ranks
from engine.game.cards import ACE, TEN
from engine.game.games import GAMES
from engine.game.rules import Rules, best_total, dealer_peeks, is_soft

MOST_THUMBS = 12
_NEAR_ENOUGH = 0.0006  # of a bet: no rule is added once the chart would gain less than this
_DEALER_STANDS = 17
_HIT_OR_STAND = frozenset({Action.HIT, Action.STAND})
PRECEDENCE = (Action.SPLIT, Action.SURRENDER, Action.DOUBLE, Action.STAND, Action.HIT)  # where two rules apply
_TOTALS: dict[Section, range] = {"hard": range(5, 21), "soft": range(13, 21)}


class Thumb(NamedTuple):
    """One rule of thumb: take this action on these rows of the chart, against these upcards."""

    action: Action
    section: Section
    rows: tuple[int, ...]
    upcards: tuple[int, ...] = UPCARDS

    @property
    def key(self) -> str:
        """Return the name that progress on this rule is stored under.

        >>> Thumb(Action.SPLIT, "pairs", (1, 8)).key
        'split-pairs-1-8-v-2-1'
        """
        return "-".join(map(str, (self.action, self.section, *self.rows, "v", self.upcards[0], self.upcards[-1])))

    @property
    def squares(self) -> list[Square]:
        return [Square(self.section, row, upcard) for row in self.rows for upcard in self.upcards]

    def covers(self, place: Square) -> bool:
        return place.section == self.section and place.row in self.rows and place.upcard in self.upcards


# What holds when no other rule does. The first two are for soft totals as well.
HIT_LOW = Thumb(Action.HIT, "hard", tuple(range(4, _DEALER_STANDS)))
STAND_HIGH = Thumb(Action.STAND, "hard", tuple(range(_DEALER_STANDS, 22)))
NO_INSURANCE = Thumb(Action.DECLINE, "hard", (), (ACE,))


@dataclass(frozen=True, slots=True)
class Thumbs:
    """Copying the dealer, except where one of these rules applies. Called as a function, it is a strategy."""

    learned: tuple[Thumb, ...] = ()

    def __call__(self, hand: Ranks, _: object, offered: Collection[str]) -> Action:
        action = self.deciding(hand.decision, offered).action
        return action if action in offered else Action.STAND  # a split ace may not be hit

    def first(self, count: int) -> "Thumbs":
        return Thumbs(self.learned[:count])

    def news_in(self, thumb: Thumb) -> Thumb:
        """Return the rows and upcards of one of these rules on which it says what no earlier one has."""
        earlier = [each for each in self.learned[: self.learned.index(thumb)] if each.action is thumb.action]
        new = [place for place in thumb.squares if not any(each.covers(place) for each in earlier)]
        rows, upcards = dict.fromkeys(place.row for place in new), {place.upcard for place in new}
        return thumb._replace(rows=tuple(rows), upcards=tuple(card for card in thumb.upcards if card in upcards))

    def deciding(self, hand: Decision, offered: Collection[str]) -> Thumb:
        """Return the rule that says how to play a hand."""
        if Action.DECLINE in offered:
            return NO_INSURANCE
        total, pair = square(hand, ()), square(hand, {Action.SPLIT})
        applying = [
            thumb
            for thumb in self.learned
            if thumb.action in offered and thumb.covers(pair if thumb.section == "pairs" else total)
        ]
        return min(applying, key=_rank, default=HIT_LOW if total.row < _DEALER_STANDS else STAND_HIGH)


class _Situation(NamedTuple):
    """A hand that someone who copies the dealer has to play."""

    hand: Decision
    offered: frozenset[Action]
    chance: float
    cell: Cell


def has_thumbs(rules: Rules) -> bool:
    """Return whether these are rules of blackjack, the one game whose chart is boiled down."""
    return rules.variant is GAMES["blackjack"]


def derive_thumbs(rules: Rules, chart: Chart) -> Thumbs:
    """Return the rules of thumb for a table of blackjack, given its chart."""
    situations, thumbs = list(_situations(rules, chart)), Thumbs()
    at_first, _ = _gains(thumbs, situations)
    blocks = {
        block: gaining
        for block in _blocks(chart)
        if (gaining := [place for place in block.squares if at_first[block.action].get(place, 0) > 0])
    }
    while len(thumbs.learned) < MOST_THUMBS:
        gains, left = _gains(thumbs, situations)
        worth = {block: sum(gains[block.action].get(place, 0) for place in blocks[block]) for block in blocks}
        if left < _NEAR_ENOUGH or max(worth.values()) <= 0:
            break
        best = max(blocks, key=lambda block: (round(worth[block], 9), len(block.upcards)))
        thumbs = Thumbs((*thumbs.learned, _trimmed(best, gains[best.action])))
    return thumbs


def _rank(thumb: Thumb) -> int:
    return len(PRECEDENCE) if thumb in (HIT_LOW, STAND_HIGH) else PRECEDENCE.index(thumb.action)


def _gains(thumbs: Thumbs, situations: list[_Situation]) -> tuple[dict[Action, dict[Square, float]], float]:
    """Return what a new rule for each action would gain in each square, and what the whole chart would."""
    gains: dict[Action, dict[Square, float]] = {action: {} for action in PRECEDENCE}
    left = 0.0
    for hand, offered, chance, cell in situations:
        now = thumbs.deciding(hand, offered)
        left += chance * (cell.values[cell.best(offered)] - cell.values[now.action])
        for action in offered.intersection(PRECEDENCE[: _rank(now)]):
            place = square(hand, offered if action is Action.SPLIT else ())
            gains[action][place] = gains[action].get(place, 0) + chance * (
                cell.values[action] - cell.values[now.action]
            )
    return gains, left


def _trimmed(block: Thumb, gains: dict[Square, float]) -> Thumb:
    """Leave out the rows that the learner already plays so. A run of totals loses only its ends."""
    new = {place.row for place in block.squares if gains.get(place, 0) > 0}
    kept = new if block.section == "pairs" else range(min(new), max(new) + 1)
    return block._replace(rows=tuple(sorted(kept)))


def _blocks(chart: Chart) -> Iterator[Thumb]:
    """Yield, for each action and each run of upcards, the rows that the chart plays so against all of them."""

    def agrees(action: Action, section: Section, row: int, upcards: Iterable[int]) -> bool:
        cells = (chart.cells[Square(section, row, upcard)] for upcard in upcards)
        if action is Action.HIT:  # which is taught as "never stand", and so allows for a double
            return all(cell.best(_HIT_OR_STAND) is action for cell in cells)
        return all(cell.printed[0] is action for cell in cells)

    for first, last in combinations_with_replacement(range(len(UPCARDS)), 2):
        upcards = UPCARDS[first : last + 1]
        if pairs := tuple(card for card in range(ACE, TEN + 1) if agrees(Action.SPLIT, "pairs", card, upcards)):
            yield Thumb(Action.SPLIT, "pairs", pairs, upcards)
        for action, (section, totals) in product(PRECEDENCE[1:], _TOTALS.items()):
            agreeing = {row for row in totals if agrees(action, section, row, upcards)}
            for agreed, rows in groupby(totals, agreeing.__contains__):
                if agreed:
                    yield Thumb(action, section, tuple(rows), upcards)


def _situations(rules: Rules, chart: Chart) -> Iterator[_Situation]:
    """Yield every first two cards, and every total drawn to after them, as from an endless shoe."""
    share = {card: count / rules.shoe_size for card, count in enumerate(rules.full_shoe, ACE)}
    for upcard in UPCARDS:
        blackjack = share.get({ACE: TEN, TEN: ACE}.get(upcard, 0), 0) if dealer_peeks(rules.terms, upcard) else 0
        playing = share[upcard] * (1 - blackjack)
        for hand, chance, first_two in _hands(share, upcard):
            offered = allowed(rules, hand) if first_two else _HIT_OR_STAND
            yield _Situation(hand, offered, playing * chance, chart.cells[square(hand, offered)])


def _hands(share: dict[int, float], upcard: int) -> Iterator[tuple[Decision, float, bool]]:
    """Yield hands under 21, with the chance of each and whether it is as dealt. One longer hand stands for a total."""
    dealt: defaultdict[tuple[int, bool], float] = defaultdict(float)  # by the total with aces as one, and softness
    drawn, example = dealt.copy(), {}
    for cards in combinations_with_replacement(share, 2):
        chance = share[cards[0]] * share[cards[1]] * len(set(cards))
        if (hand := Decision(cards, upcard)).total < 21:
            yield hand, chance, True
            dealt[sum(cards), hand.soft] += chance
            example[sum(cards), hand.soft] = hand
    for hard, soft in sorted(example):
        if drawn[hard, soft]:
            yield example[hard, soft], drawn[hard, soft], False
        if best_total(hard, soft) < _DEALER_STANDS:
            for card, chance in share.items():
                after = hard + card, is_soft(hard + card, soft or card == ACE)
                drawn[after] += (dealt[hard, soft] + drawn[hard, soft]) * chance
