"""What suits add to the value of a hand that is drawing to a 6-7-8 or a 7-7-7.

The kernels pay every such trio as one of mixed suits. A suited one wins outright too, only more, so suits add one term
to the value of hitting: the chance of the third card's rank, times its chance of the right suit, times the difference.
Cards whose suits are unknown leave a rank's shares of the suits as they were.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from engine.analysis.solver.dealer import Floats
from engine.analysis.solver.draws import HIT
from engine.analysis.solver.hands import THIRD, TIE
from engine.analysis.solver.splits import ANY, LATER
from engine.analysis.solver.standing import BEST
from engine.game.bonuses import TRIO_POINTS, common_suit, trio_bonus, trio_card
from engine.game.cards import SPADES, SUITS
from engine.game.money import DOLLAR
from engine.game.payouts import FinalHand, Finish, profit
from engine.game.rules import Terms

_OTHER_SUIT = SUITS[1]  # stands for any but spades


class SuitedHand(NamedTuple):
    """A hand of a split whose second card has the first's suit."""

    hand: int  # FIRST, SECOND or LATER
    second: int
    suit: str
    gain: float  # as in `Suiting`
    chance: float  # given the second card's rank


class Suiting(NamedTuple):
    """One way that the suits of a deal can fall."""

    suits: str
    hit_gain: float  # over mixed suits, on drawing the rank that makes a trio
    split_hands: tuple[SuitedHand, ...]


def _share(unseen: Counter[str], points: int, suit: str) -> float:
    return unseen[f"{points}{suit}"] / max(sum(unseen[f"{points}{each}"] for each in SUITS), 1)


def _less(unseen: Counter[str], points: int, suit: str) -> Counter[str]:
    return unseen - Counter([f"{points}{suit}"])


def suiting(terms: Terms, cards: tuple[int, ...], suits: str, unseen: Iterable[str]) -> Suiting:
    """Return what the suits of a hand mean for it, given the unseen sixes, sevens and eights."""
    left, hands = Counter(unseen), []
    if len(cards) == 2 and cards[0] == cards[1] and cards[0] in TRIO_POINTS:
        card = cards[0]
        firsts = [(hand, suit, 1.0, left) for hand, suit in enumerate(suits)]
        firsts += [(LATER, suit, _share(left, card, suit), _less(left, card, suit)) for suit in SUITS]
        for (hand, suit, chance, rest), second in product(firsts, TRIO_POINTS):
            if gain := _hit_gain(terms, (card, second), suit, _less(rest, second, suit)):
                like = suit if suit == SPADES else _OTHER_SUIT
                hands.append(SuitedHand(hand, second, like, gain, chance * _share(rest, second, suit)))
    return Suiting(suits, _hit_gain(terms, cards, common_suit(suits), left), tuple(sorted(hands)))


def _hit_gain(terms: Terms, cards: tuple[int, ...], suit: str, unseen: Counter[str]) -> float:
    """Return what two cards of one suit gain over mixed ones, when they draw the rank that makes a trio."""
    if not suit or not (third := trio_card(cards)):
        return 0.0
    suited, mixed = (FinalHand(21, 3, trio=trio_bonus((*cards, third), suits)) for suits in (suit, ""))
    more = profit(terms, suited, Finish.BUST) - profit(terms, mixed, Finish.BUST)
    return _share(unseen, third, suit) * more / DOLLAR


@lru_cache(maxsize=256)
def suitings(terms: Terms, cards: tuple[int, ...], upcard: int) -> list[tuple[float, Suiting]]:
    """Return each way that the suits of these two cards and the upcard can fall in a fresh shoe, with its chance."""
    shown = (*cards, upcard) if upcard in TRIO_POINTS else cards
    chances: dict[Suiting, float] = defaultdict(float)
    for suits in product(SUITS, repeat=len(shown)):
        chance = 1.0
        left = Counter({f"{points}{suit}": terms.decks for points in TRIO_POINTS for suit in SUITS})
        for card, suit in zip(shown, suits, strict=True):
            chance, left = chance * _share(left, card, suit), _less(left, card, suit)
        found = suiting(terms, cards, suits[0] + suits[1], left.elements())
        like = {"": "", SPADES: 2 * SPADES}.get(common_suit(found.suits), 2 * _OTHER_SUIT)
        chances[found._replace(suits=like)] += chance
    return [(chance, each) for each, chance in chances.items() if chance]


class SplitSuits:
    """What suits add to a split, from the `seconds` that `split_hands` filled in and the split's weights."""

    def __init__(self, card: int, weights: Floats, seconds: Floats) -> None:
        by_second = np.repeat(weights.sum(axis=2, keepdims=True), len(seconds[0]), axis=2)
        by_second[:, :, card - 1] = weights[:, :, ANY]
        self._alone: list[list[float]] = seconds[0].tolist()
        self._summed: list[list[list[float]]] = np.einsum(
            "hgs,gsc->hsc", by_second, seconds[: len(weights[0])]
        ).tolist()

    def gain(self, hands: Iterable[SuitedHand], play: Callable[[SuitedHand], int] | None = None) -> float:
        """Return the gain if these hands are played as `play` says, or by default as is best with the pair out."""
        gain = 0.0
        for hand in hands:
            values = self._summed[hand.hand][hand.second - 1]
            column = play(hand) if play else self._best(hand)
            suited = hand.gain * values[THIRD] if column == HIT else 0.0
            gain += hand.chance * (values[column] + suited - values[BEST])
        return gain

    def _best(self, hand: SuitedHand) -> int:
        values = self._alone[hand.second - 1]
        return HIT if values[HIT] + hand.gain * values[THIRD] > values[BEST] + TIE else BEST
