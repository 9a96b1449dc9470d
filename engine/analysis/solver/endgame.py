"""The last few cards of a shoe, played out one at a time, for when even one hand might use them all.

Once they are gone, each draw has the chances of a full pack. A value that needs no such draw is still exact.
Like those in `hands.py`, values here are not yet divided by the chance that a peek finds nothing.
"""

from collections.abc import Iterator
from operator import mul
from typing import NamedTuple

from engine.analysis.solver.dealer import TOTALS, Floats, blackjack_card
from engine.analysis.solver.draws import DOUBLE, HIT, STAND, Start
from engine.analysis.solver.hands import TIE
from engine.analysis.solver.standing import BLACKJACK, BUST, OVER
from engine.game.cards import ACE, TEN, Counts, full_shoe
from engine.game.rules import Terms, best_total, dealer_hits, is_soft, may_double, may_hit, needs_dealer_total

_PACK = full_shoe(1)


class _RanDry(Exception):
    pass


class _Hand(NamedTuple):
    hard: int
    has_ace: bool
    cards: int  # no more than the rules tell apart
    unseen: Counts


def next_cards(unseen: Counts, reserved: int = 0) -> Iterator[tuple[int, float, Counts]]:
    """Yield each card that can come next, its chance and what it leaves. `reserved` unseen cards cannot be dealt."""
    dry = sum(unseen) <= reserved
    source = _PACK if dry else unseen
    size = sum(source)
    for card, count in enumerate(source, ACE):
        if count:
            yield card, count / size, unseen if dry else _with(unseen, card, -1)


def _with(unseen: Counts, card: int, more: int) -> Counts:
    return (*unseen[: card - 1], unseen[card - 1] + more, *unseen[card:])


def blackjack_chance(upcard: int, unseen: Counts) -> float:
    """Return the chance that the dealer has blackjack, before any peek."""
    card, source = blackjack_card(upcard), unseen if any(unseen) else _PACK
    return source[card - 1] / sum(source) if card else 0.0


def runs_dry(room: int, upcard: int, unseen: Counts) -> bool:
    """Return False if the shoe is sure to last when the player draws up to `room` points.

    A dealer who still needs a card has drawn at most `16 - upcard` points. A player who does is a point short of
    `room`, and has left only the hole.
    """
    return sum(map(mul, unseen, range(ACE, TEN + 1))) <= room + max(16 - upcard, TEN - 1 if room else 0)


class LastCards:
    """The dealer's side of an endgame. It remembers what it has worked out, so make one for each question."""

    def __init__(self, terms: Terms, upcard: int) -> None:
        self._terms, self._upcard = terms, upcard
        self._known: dict[tuple[int, bool, Counts], tuple[list[float], bool]] = {}

    def finishes(self, unseen: Counts) -> tuple[list[float], bool]:
        """Return the chances of TOTALS and of a bust (blackjack is the rest), and whether the cards always last."""
        return self._finishes(self._upcard, self._upcard == ACE, unseen)

    def _finishes(self, hard: int, has_ace: bool, unseen: Counts) -> tuple[list[float], bool]:
        if known := self._known.get((hard, has_ace, unseen)):
            return known
        chances, lasts = [0.0] * (BUST + 1), any(unseen)
        for card, chance, left in next_cards(unseen):
            if hard == self._upcard and card == blackjack_card(hard):
                continue
            after = hard + card, has_ace or card == ACE
            total = best_total(*after)
            if dealer_hits(self._terms, total, is_soft(*after)):
                later, still = self._finishes(*after, left)
                chances, lasts = [a + chance * b for a, b in zip(chances, later, strict=True)], lasts and still
            else:
                chances[min(total, OVER) - TOTALS[0]] += chance
        self._known[hard, has_ace, unseen] = chances, lasts
        return chances, lasts


class Endgame:
    """The player's side of an endgame, paid by `pays`. Like `LastCards`, it serves one question."""

    def __init__(self, terms: Terms, upcard: int, pays: Floats, start: Start) -> None:
        self._upcard, self._pays, self._most_cards = upcard, pays.tolist(), pays.shape[2] - 1
        self._terms, self._start, self._dealer = terms, start, LastCards(terms, upcard)
        self._known: dict[_Hand, list[float]] = {}

    def values(self, unseen: Counts) -> list[float]:
        """Return the values of standing, hitting and doubling. A play that is not allowed gets that of standing."""
        return self._values(self._first(unseen))

    def split(self, unseen: Counts, weights: Floats) -> float:
        """Return the same sum as `hands.split_hands` if the cards last, and otherwise the value of two hands."""
        card, value, chance = self._start.hard, 0.0, 1.0
        try:
            for gone, (any_card, unpaired) in enumerate(weights.tolist()):
                first = self._first(_with(unseen, card, -gone))
                for odds, hand in self._lasting_draws(first):
                    weight = any_card + (unpaired if hand.hard != 2 * card else 0)
                    value += chance * odds * weight * self._follow(hand, gone) if weight else 0
                if not first.unseen[card - 1]:
                    break
                chance *= first.unseen[card - 1] / sum(first.unseen)
        except _RanDry:
            return 2 * self.values(unseen)[HIT]
        return value

    def _first(self, unseen: Counts) -> _Hand:
        return _Hand(self._start.hard, self._start.has_ace, min(self._start.cards, self._most_cards), unseen)

    def _draws(self, hand: _Hand) -> list[tuple[float, _Hand]]:
        cards = min(hand.cards + 1, self._most_cards)
        return [
            (chance, _Hand(hand.hard + card, hand.has_ace or card == ACE, cards, left))
            for card, chance, left in next_cards(hand.unseen, self._terms.has_hole)
        ]

    def _stand(self, hand: _Hand, doubled: bool = False) -> float:
        total, blackjack = best_total(hand.hard, hand.has_ace), blackjack_chance(self._upcard, hand.unseen)
        pays: list[float] = self._pays[doubled][min(total, OVER)][hand.cards]
        if total > 21:
            return blackjack * pays[BLACKJACK] + (1 - blackjack) * pays[BUST]
        return blackjack * pays[BLACKJACK] + sum(map(mul, self._dealer.finishes(hand.unseen)[0], pays), 0.0)

    def _values(self, hand: _Hand) -> list[float]:
        if hand not in self._known:
            terms, start = self._terms, self._start
            total, soft = best_total(hand.hard, hand.has_ace), is_soft(hand.hard, hand.has_ace)
            values = [self._stand(hand)] * 3
            if hand.cards < 2 or may_hit(terms, hand.cards, total, start.split_ace):
                draws = self._draws(hand)
                values[HIT] = sum(chance * max(self._values(after)) for chance, after in draws)
                if may_double(terms, hand.cards, total, soft, start.from_split, start.split_ace):
                    values[DOUBLE] = sum(chance * self._stand(after, doubled=True) for chance, after in draws)
            self._known[hand] = values
        return self._known[hand]

    def _follow(self, hand: _Hand, gone: int) -> float:
        """Return the value of the plays that would be best if `gone` more pair cards were still in the shoe."""
        values = self._values(hand._replace(unseen=_with(hand.unseen, self._start.hard, gone)))
        play = HIT if values[HIT] > values[STAND] + TIE else STAND
        if values[DOUBLE] > values[play] + TIE:
            return sum(chance * self._lasting_stand(after, doubled=True) for chance, after in self._lasting_draws(hand))
        if play == HIT:
            return sum(chance * self._follow(after, gone) for chance, after in self._lasting_draws(hand))
        return self._lasting_stand(hand)

    def _lasting_draws(self, hand: _Hand) -> list[tuple[float, _Hand]]:
        if sum(hand.unseen) <= self._terms.has_hole:
            raise _RanDry
        return self._draws(hand)

    def _lasting_stand(self, hand: _Hand, doubled: bool = False) -> float:
        compared = needs_dealer_total(self._terms, best_total(hand.hard, hand.has_ace), hand.cards, from_split=True)
        if compared and not self._dealer.finishes(hand.unseen)[1]:
            raise _RanDry
        return self._stand(hand, doubled)
