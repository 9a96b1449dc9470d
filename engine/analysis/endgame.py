"""The last few cards of a shoe, played out one at a time, for when even one hand might use them all.

Once they are gone, each draw has the chances of a full pack. A value that needs no such draw is still exact.
Like those in `hands.py`, values here are not yet divided by the chance that a peek finds nothing.
"""

from collections.abc import Iterator

from engine.analysis.dealer import TOTALS, blackjack_card
from engine.analysis.hands import Start
from engine.game.cards import ACE, Counts, full_shoe
from engine.game.rules import Terms, best_total, dealer_hits, is_soft, may_double, may_hit, showdown

_PACK = full_shoe(1)
_FINISHES = (*TOTALS, 22)


def next_cards(unseen: Counts, reserved: int = 0) -> Iterator[tuple[int, float, Counts]]:
    """Each card that can come next, its chance and what it leaves, when `reserved` unseen cards cannot be dealt."""
    dry = sum(unseen) <= reserved
    source = _PACK if dry else unseen
    size = sum(source)
    for index, count in enumerate(source):
        if count:
            yield index + 1, count / size, unseen if dry else (*unseen[:index], count - 1, *unseen[index + 1 :])


def blackjack_chance(upcard: int, unseen: Counts) -> float:
    """The dealer's, before any peek."""
    card, source = blackjack_card(upcard), unseen if any(unseen) else _PACK
    return source[card - 1] / sum(source) if card else 0.0


class Endgame:
    """One hand against one upcard. It remembers what it has worked out, so make one for each question."""

    def __init__(self, terms: Terms, upcard: int, start: Start) -> None:
        self._terms, self._upcard, self._start = terms, upcard, start
        self._dealer: dict[tuple[int, bool, Counts], list[float]] = {}
        self._player: dict[tuple[int, bool, int, Counts], tuple[float, float, float]] = {}

    def values(self, unseen: Counts) -> tuple[float, float, float]:
        """Of standing, hitting and doubling."""
        return self._values(self._start.hard, self._start.has_ace, self._start.cards, unseen)

    def finishes(self, unseen: Counts) -> list[float]:
        """The dealer's chance of each of TOTALS, then of a bust. What is missing from 1 is blackjack."""
        return self._finishes(self._upcard, self._upcard == ACE, unseen)

    def _finishes(self, hard: int, has_ace: bool, unseen: Counts) -> list[float]:
        if (hard, has_ace, unseen) not in self._dealer:
            chances = [0.0] * len(_FINISHES)
            for card, chance, left in next_cards(unseen):
                if hard == self._upcard and card == blackjack_card(hard):
                    continue
                after = hard + card, has_ace or card == ACE
                total = best_total(*after)
                if dealer_hits(self._terms, total, is_soft(*after)):
                    chances = [a + chance * b for a, b in zip(chances, self._finishes(*after, left), strict=True)]
                else:
                    chances[_FINISHES.index(min(total, 22))] += chance
            self._dealer[hard, has_ace, unseen] = chances
        return self._dealer[hard, has_ace, unseen]

    def _stand(self, total: int, unseen: Counts) -> float:
        blackjack = blackjack_chance(self._upcard, unseen)
        value = 0.0 if self._terms.has_hole else blackjack * showdown(total, False, 21, True)
        if total > 21:
            return value - (1 - blackjack)
        finishes = zip(_FINISHES, self.finishes(unseen), strict=True)
        return value + sum(chance * showdown(total, False, dealer, False) for dealer, chance in finishes)

    def _values(self, hard: int, has_ace: bool, cards: int, unseen: Counts) -> tuple[float, float, float]:
        """A play that is not allowed gets the value of standing."""
        key = hard, has_ace, min(cards, 3), unseen
        if key not in self._player:
            terms, start, total = self._terms, self._start, best_total(hard, has_ace)
            stand = hit = double = self._stand(total, unseen)
            if cards < 2 or may_hit(terms, total, start.split_ace):
                outcomes = [
                    (chance, self._values(hard + card, has_ace or card == ACE, cards + 1, left))
                    for card, chance, left in next_cards(unseen, reserved=terms.has_hole)
                ]
                hit = sum(chance * max(values) for chance, values in outcomes)
                if may_double(terms, cards, total, is_soft(hard, has_ace), start.from_split, start.split_ace):
                    double = 2 * sum(chance * values[0] for chance, values in outcomes)
            self._player[key] = stand, hit, double
        return self._player[key]
