"""The last few cards of a shoe, played out one at a time, for when even one hand might use them all.

Once they are gone, each draw has the chances of a full pack. A value that needs no such draw is still exact.
Like those in `hands.py`, values here are not yet divided by the chance that a peek finds nothing.
"""

from collections.abc import Iterator
from math import inf
from operator import mul
from typing import NamedTuple

from engine.analysis.solver.dealer import BLACKJACK, BUST, COLUMNS, Floats, Shown, blackjack_card
from engine.analysis.solver.draws import DOUBLE, HIT, RESCUE, STAND, Start, all_draws
from engine.analysis.solver.hand_rules import TRIO, HandOrigin, hand_rules
from engine.analysis.solver.hands import TIE
from engine.game.cards import ACE, TEN, Counts
from engine.game.payouts import dealer_finish, needs_dealer_total
from engine.game.rules import Terms, best_total, dealer_hits, is_soft

_NO_TRIO = -2  # in place of the set of cards drawn, once that is of no interest
_DOUBLED_CARDS = 3  # serves for any doubled or bust hand, whose length earns it nothing


class _RanDry(Exception):
    pass


class _Hand(NamedTuple):
    hard: int
    has_ace: bool
    cards: int  # no more than the rules tell apart
    unseen: Counts
    stake: int
    drawn: int  # the set, while it may still make a trio


def next_cards(terms: Terms, unseen: Counts, reserved: int = 0) -> Iterator[tuple[int, float, Counts]]:
    """Yield each card that can come next, its chance and what it leaves. `reserved` unseen cards cannot be dealt."""
    dry = sum(unseen) <= reserved
    source = terms.variant.pack_counts if dry else unseen
    size = sum(source)
    for card, count in enumerate(source, ACE):
        if count:
            yield card, count / size, unseen if dry else _with(unseen, card, -1)


def _with(unseen: Counts, card: int, more: int) -> Counts:
    return (*unseen[: card - 1], unseen[card - 1] + more, *unseen[card:])


def blackjack_chance(terms: Terms, shown: Shown, unseen: Counts) -> float:
    """Return the chance that the dealer has blackjack, before any peek."""
    card, source = blackjack_card(shown), unseen if any(unseen) else terms.variant.pack_counts
    return source[card - 1] / sum(source) if card else 0.0


def runs_dry(room: int, shown: Shown, unseen: Counts) -> bool:
    """Return False if the shoe is sure to last when the player draws up to `room` points.

    A dealer who still needs a card has at most 16 points. A player who does is a point short of
    `room`, and has left only the hole.
    """
    return sum(map(mul, unseen, range(ACE, TEN + 1))) <= room + max(16 - sum(shown), TEN - 1 if room else 0)


class LastCards:
    """The dealer's side of an endgame. It remembers what it has worked out, so make one for each question."""

    def __init__(self, terms: Terms, shown: Shown) -> None:
        self._terms, self._shown, self._blackjack_card = terms, shown, blackjack_card(shown)
        self._known: dict[tuple[int, bool, Counts], tuple[list[float], bool]] = {}
        self._columns = [COLUMNS.get(dealer_finish(terms, total, cards=3), BUST) for total in range(27)]

    def finishes(self, unseen: Counts) -> tuple[list[float], bool]:
        """Return the chance of each finish but blackjack, in the order of COLUMNS, and whether the cards last."""
        hand = sum(self._shown), ACE in self._shown
        if dealer_hits(self._terms, best_total(*hand), is_soft(*hand)):
            return self._finishes(*hand, unseen)
        return [float(column == self._columns[best_total(*hand)]) for column in COLUMNS.values()], True

    def _finishes(self, hard: int, has_ace: bool, unseen: Counts) -> tuple[list[float], bool]:
        if known := self._known.get((hard, has_ace, unseen)):
            return known
        chances, lasts = [0.0] * len(COLUMNS), any(unseen)
        for card, chance, left in next_cards(self._terms, unseen):
            if card == self._blackjack_card and hard == self._shown[0]:
                continue
            after = hard + card, has_ace or card == ACE
            total = best_total(*after)
            if dealer_hits(self._terms, total, is_soft(*after)):
                later, still = self._finishes(*after, left)
                chances, lasts = [a + chance * b for a, b in zip(chances, later, strict=True)], lasts and still
            else:
                chances[self._columns[total]] += chance
        self._known[hard, has_ace, unseen] = chances, lasts
        return chances, lasts


class Endgame:
    """The player's side of an endgame. Like `LastCards`, it serves one question."""

    def __init__(self, terms: Terms, shown: Shown, origin: HandOrigin, start: Start) -> None:
        self._terms, self._shown, self._origin, self._start = terms, shown, origin, start
        rules, self._dealer = hand_rules(terms, origin), LastCards(terms, shown)
        self._longest, self._hits, self._doubles = int(rules["longest"]), rules["hits"], rules["doubles"]
        self._pays, self._bust_pays, self._rescue_pays = (
            rules["pays"],
            rules["bust_pays"],
            rules["rescue_pays"].tolist(),
        )
        self._known: dict[_Hand, list[float]] = {}
        self._next: dict[Counts, list[tuple[int, float, Counts]]] = {}

    def values(self, unseen: Counts) -> list[float]:
        """Return the value of each play, by its number. One that is not allowed is worth minus infinity."""
        return self._values(self._first(unseen))

    def split(self, unseen: Counts, weights: Floats) -> float | None:
        """Return the same sum as `hands.split_hands`, or None if the cards may not last."""
        card, value, chance = self._start.hard, 0.0, 1.0
        try:
            for gone, (any_card, unpaired) in enumerate(weights.tolist()):
                first = self._first(_with(unseen, card, -gone))
                for odds, hand in self._lasting_draws(first, HIT):
                    weight = any_card + (unpaired if hand.hard != 2 * card else 0)
                    value += chance * odds * weight * self._follow(hand, gone) if weight else 0
                if not first.unseen[card - 1]:
                    break
                chance *= first.unseen[card - 1] / sum(first.unseen)
        except _RanDry:
            return None
        return value

    def _first(self, unseen: Counts) -> _Hand:
        start = self._start
        drawn = 0 if start.trio >= 0 else _NO_TRIO
        return _Hand(start.hard, start.has_ace > 0, min(start.cards, self._longest), unseen, 0, drawn)

    def _raised(self, hand: _Hand) -> int:
        return int(self._doubles[hand.stake, hand.hard, int(hand.has_ace), hand.cards])

    def _draws(self, hand: _Hand, play: int) -> list[tuple[float, _Hand]]:
        """Return each hand that a play can lead to. Hands that the rules cannot tell apart are made the same."""
        hard, has_ace, cards, unseen, stake, drawn = hand
        stake, cards = self._raised(hand) if play == DOUBLE else stake, min(cards + 1, self._longest)
        if stake:
            cards, drawn = _DOUBLED_CARDS, _NO_TRIO
        if unseen not in self._next:
            self._next[unseen] = list(next_cards(self._terms, unseen, self._terms.has_hole))
        following = all_draws().next[drawn].tolist() if drawn >= 0 and cards <= 3 else [_NO_TRIO] * TEN
        draws = []
        for card, chance, left in self._next[unseen]:
            after = hard + card
            if after > 21:
                draws.append((chance, _Hand(22, False, _DOUBLED_CARDS, left, stake, _NO_TRIO)))
            else:
                soft = is_soft(after, has_ace or card == ACE)
                draws.append((chance, _Hand(after, soft, cards, left, stake, following[card - 1])))
        return draws

    def _stand(self, hand: _Hand) -> float:
        total, blackjack = best_total(hand.hard, hand.has_ace), blackjack_chance(self._terms, self._shown, hand.unseen)
        if total > 21:
            pays: list[float] = self._bust_pays[hand.stake].tolist()
            return blackjack * pays[BLACKJACK] + (1 - blackjack) * pays[BUST]
        kind = TRIO if hand.drawn in (self._start.trio, self._start.other_trio) else hand.cards
        row: list[float] = self._pays[hand.stake, total, kind].tolist()
        chances, _ = self._dealer.finishes(hand.unseen)
        return blackjack * row[BLACKJACK] + float(sum(map(mul, chances, row)))

    def _rescue(self, hand: _Hand) -> float:
        pays: float = self._rescue_pays[hand.stake]
        return pays * (1 - blackjack_chance(self._terms, self._shown, hand.unseen)) if pays > -inf else pays

    def _values(self, hand: _Hand) -> list[float]:
        if hand not in self._known:
            values = [self._stand(hand), -inf, -inf, -inf]
            if best_total(hand.hard, hand.has_ace) < 21:
                hits = not hand.stake and self._hits[hand.hard, int(hand.has_ace), hand.cards]
                for play in (play for play, may in ((HIT, hits), (DOUBLE, self._raised(hand))) if may):
                    values[play] = sum(chance * max(self._values(after)) for chance, after in self._draws(hand, play))
                values[RESCUE] = self._rescue(hand)
            self._known[hand] = values
        return self._known[hand]

    def _follow(self, hand: _Hand, gone: int) -> float:
        """Return the value of the plays that would be best if `gone` more pair cards were still in the shoe."""
        values, play = self._values(hand._replace(unseen=_with(hand.unseen, self._start.hard, gone))), STAND
        for other in (HIT, RESCUE, DOUBLE):
            play = other if values[other] > values[play] + TIE else play
        if play in (HIT, DOUBLE):
            return sum(chance * self._follow(after, gone) for chance, after in self._lasting_draws(hand, play))
        return self._rescue(hand) if play == RESCUE else self._lasting_stand(hand)

    def _lasting_draws(self, hand: _Hand, play: int) -> list[tuple[float, _Hand]]:
        if sum(hand.unseen) <= self._terms.has_hole:
            raise _RanDry
        return self._draws(hand, play)

    def _lasting_stand(self, hand: _Hand) -> float:
        final = self._origin.final_hand(self._origin.stake, best_total(hand.hard, hand.has_ace), hand.cards)
        if needs_dealer_total(self._terms, final) and not self._dealer.finishes(hand.unseen)[1]:
            raise _RanDry
        return self._stand(hand)
