"""A hand played out one card at a time, for when it might use all that are left in the shoe.

A value that needs no card beyond the last is still exact. Like those in `hands.py`, values here are not yet divided by
the chance that a peek finds nothing.
"""

from functools import cache, lru_cache
from math import inf
from operator import mul
from typing import NamedTuple

from engine.analysis.solver.dealer import BLACKJACK, BUST, COLUMNS, Floats
from engine.analysis.solver.draws import DOUBLE, HIT, RESCUE, STAND, Start, all_draws
from engine.analysis.solver.hand_rules import TRIO, HandOrigin, hand_rules
from engine.analysis.solver.hands import TIE
from engine.analysis.solver.last_cards import LastCards
from engine.game.cards import ACE, TEN
from engine.game.payouts import needs_dealer_total
from engine.game.rules import Terms, best_total, is_soft

_NO_TRIO = -2  # in place of the set of cards drawn, once that is of no interest
_DOUBLED_CARDS = 3  # serves for any doubled or bust hand, whose length earns it nothing


class _RanDry(Exception):
    pass


class _HandState(NamedTuple):
    """What a hand is paid and what it may become, whichever cards are left."""

    pays: list[float]  # on standing, by the dealer's finish
    needs_dealer: bool
    rescue_pays: float
    draws: dict[int, list[int]]  # for each play that takes a card, the number of the state that each rank leads to


@lru_cache(maxsize=256)
def _hand_states(terms: Terms, origin: HandOrigin, start: Start) -> list[_HandState]:
    """Return all that a start can become, itself last. Hands that the rules cannot tell apart share a state."""
    rules = hand_rules(terms, origin)
    longest, states = int(rules["longest"]), list[_HandState]()

    def draw(hard: int, soft: bool, cards: int, stake: int, drawn: int, card: int) -> int:
        if hard + card > 21:
            return number(22, False, _DOUBLED_CARDS, stake, _NO_TRIO)
        cards = _DOUBLED_CARDS if stake else min(cards + 1, longest)
        drawn = int(all_draws().next[drawn, card - 1]) if drawn >= 0 and cards <= 3 and not stake else _NO_TRIO
        return number(hard + card, is_soft(hard + card, soft or card == ACE), cards, stake, drawn)

    @cache
    def number(hard: int, soft: bool, cards: int, stake: int, drawn: int) -> int:
        total, rescue_pays = best_total(hard, soft), -inf
        stakes: dict[int, int] = {}  # after each play that takes a card
        if total > 21:
            pays = rules["bust_pays"][stake, [BLACKJACK if each == BLACKJACK else BUST for each in COLUMNS.values()]]
        else:
            pays = rules["pays"][stake, total, TRIO if drawn in (start.trio, start.other_trio) else cards]
        if total < 21:
            rescue_pays = float(rules["rescue_pays"][stake])
            if not stake and rules["hits"][hard, int(soft), cards]:
                stakes[HIT] = stake
            if raised := int(rules["doubles"][stake, hard, int(soft), cards]):
                stakes[DOUBLE] = raised
        draws = {
            play: [draw(hard, soft, cards, staked, drawn, card) for card in range(ACE, TEN + 1)]
            for play, staked in stakes.items()
        }
        needs_dealer = needs_dealer_total(terms, origin.final_hand(origin.stake, total, cards))
        states.append(_HandState(pays.tolist(), needs_dealer, rescue_pays, draws))
        return len(states) - 1

    number(start.hard, start.has_ace > 0, min(start.cards, longest), 0, 0 if start.trio >= 0 else _NO_TRIO)
    return states


class Endgame:
    """One start, played from the last cards. A `hand` is the number of a state, and `part` that of the cards left."""

    def __init__(self, terms: Terms, origin: HandOrigin, start: Start, last: LastCards) -> None:
        self._states, self._start, self._last = _hand_states(terms, origin, start), start, last
        self._known: dict[tuple[int, int], list[float]] = {}
        self._followed: dict[tuple[int, int, int], float] = {}

    def values(self) -> list[float]:
        """Return the value of each play, by its number. One that is not allowed is worth minus infinity."""
        return self._values(len(self._states) - 1, self._last.whole)

    def split(self, weights: Floats) -> float | None:
        """Return the same sum as `hands.split_hands`, or None if the cards may not last."""
        card, seconds, value, chance = self._start.hard, self._states[-1].draws[HIT], 0.0, 1.0
        try:
            for gone, (any_card, unpaired) in enumerate(weights.tolist()):
                part = self._last.plus(self._last.whole, card, -gone)
                for rank, odds, left in self._lasting_draws(part):
                    weight = any_card + (unpaired if rank != card - 1 else 0)
                    value += chance * odds * weight * self._follow(seconds[rank], left, gone) if weight else 0
                unseen = self._last.counts(part)
                if not unseen[card - 1]:
                    break
                chance *= unseen[card - 1] / sum(unseen)
        except _RanDry:
            return None
        return value

    def _values(self, hand: int, part: int) -> list[float]:
        if known := self._known.get((hand, part)):
            return known
        state, finishes = self._states[hand], self._last.finishes(part)
        values = self._known[hand, part] = [sum(map(mul, finishes, state.pays)), -inf, -inf, -inf]
        for play, hands in state.draws.items():
            values[play] = 0.0
            for rank, chance, left in self._last.draws(part):
                values[play] += chance * max(self._values(hands[rank], left))
        if state.rescue_pays > -inf:
            values[RESCUE] = state.rescue_pays * (1 - finishes[BLACKJACK])
        return values

    def _follow(self, hand: int, part: int, gone: int) -> float:
        """Return the value of the plays that would be best if `gone` more pair cards were still in the shoe."""
        if (hand, part, gone) in self._followed:
            return self._followed[hand, part, gone]
        state, play = self._states[hand], STAND
        values = self._values(hand, self._last.plus(part, self._start.hard, gone))
        for other in (HIT, RESCUE, DOUBLE):
            play = other if values[other] > values[play] + TIE else play
        if hands := state.draws.get(play):
            draws = self._lasting_draws(part)
            value = sum(chance * self._follow(hands[rank], left, gone) for rank, chance, left in draws)
        elif play == STAND and state.needs_dealer and not self._last.lasts_the_dealer(part):
            raise _RanDry
        else:
            value = self._values(hand, part)[play]
        self._followed[hand, part, gone] = value
        return value

    def _lasting_draws(self, part: int) -> list[tuple[int, float, int]]:
        if not self._last.lasts_the_player(part):
            raise _RanDry
        return self._last.draws(part)
