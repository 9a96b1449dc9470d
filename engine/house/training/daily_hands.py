"""The twenty hands of a date, from plain to close. They follow from the date alone, so every server deals the same.

Choices are made by hashing, and hands are ranked in whole cents, so neither a library's random numbers nor the last
bits of a sum play any part.
"""

import hashlib
from collections import Counter
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from engine.analysis.coach.advice import Advice, Position
from engine.analysis.coach.reasons import Odds
from engine.analysis.strategy.chart import UPCARDS, Square, square
from engine.analysis.strategy.examples import LEARNER, MIDDLE, off_the_top
from engine.game.actions import Action, Decision, allowed
from engine.game.cards import ACE, TEN, Card, points
from engine.game.hand import Hand, Spot
from engine.game.money import Cents
from engine.game.rules import Rules
from engine.game.shoe import shuffled
from engine.game.table import Table
from engine.house.workers.consulting import consult

RULES = Rules()
BET: Cents = 100_00
# What the second-best choice costs, in cents, at each stage: from the first figure, up to the second.
STAGES = ((18_00, 60_00), (9_00, 18_00), (4_00, 9_00), (25, 4_00))
STAGE_LENGTH = 5
HANDS = len(STAGES) * STAGE_LENGTH
_MOST_ALIKE = 2  # hands of one stage that have the same answer
_THREE_CARDS = 4  # about one hand in so many has three cards, where its square has such a hand


class DailyHand(NamedTuple):
    """The first hand of a fresh shoe, waiting for a choice."""

    cards: tuple[Card, ...]
    upcard: Card

    @property
    def position(self) -> Position:
        return _position(Decision(tuple(map(points, self.cards)), points(self.upcard)))

    def table(self, round_: int) -> Table:
        spot = Spot(MIDDLE, LEARNER, BET, (Hand(self.cards, BET),))
        return Table(rules=RULES, round=round_, spots=(spot,), dealer=Hand((self.upcard,)), hole=0)


class Puzzle(NamedTuple):
    hand: DailyHand
    advice: Advice
    odds: Odds

    @classmethod
    def of(cls, hand: DailyHand) -> "Puzzle":
        """Return a hand with the advice on it. This needs the solver."""
        return cls(hand, *consult(hand.position))


class Candidate(NamedTuple):
    decision: Decision
    best: Action
    margin: Cents  # what the second-best choice costs


@lru_cache(maxsize=4)
def puzzles_of(day: date) -> tuple[Puzzle, ...]:
    """Return a date's hands, each closer than the one before. This needs the solver."""
    chosen: dict[Square, Candidate] = {}
    for least, most in STAGES:
        answers: Counter[Action] = Counter()
        rows: set[tuple[str, int]] = set()
        for place in sorted(candidates(), key=lambda place: _lot(day, least, *place)):
            fitting = [each for each in candidates()[place] if least <= each.margin < most]
            if fitting and place not in chosen and place[:2] not in rows and len(rows) < STAGE_LENGTH:
                pick = _pick(day, place, fitting)
                if answers[pick.best] < _MOST_ALIKE:
                    chosen[place] = pick
                    answers[pick.best] += 1
                    rows.add(place[:2])
    in_order = sorted(chosen.values(), key=lambda each: -each.margin)
    return tuple(Puzzle.of(_dressed(day, number, each.decision)) for number, each in enumerate(in_order))


@cache
def candidates() -> dict[Square, list[Candidate]]:
    """Return the hands of two or three cards that may be asked, by their square. This needs the solver.

    The chart leads to each, and has the best play for it, so that whoever knows the chart can lose nothing.
    """
    from engine.analysis.coach.advising import advise

    found: dict[Square, list[Candidate]] = {}
    waiting = [Decision(cards, up) for cards in combinations_with_replacement(range(ACE, TEN + 1), 2) for up in UPCARDS]
    for hand in waiting:
        if hand.total >= 21:
            continue
        advice = advise(_position(hand))
        best, second, *_ = advice.values
        if best is advice.basic:
            margin = advice.grade(second, "perfect").cost
            found.setdefault(square(hand, allowed(RULES, hand)), []).append(Candidate(hand, best, margin))
        if len(hand.cards) == 2 and advice.basic is Action.HIT:
            waiting += [hand._replace(cards=(*hand.cards, card)) for card in range(hand.cards[1], TEN + 1)]
    return found


def _position(hand: Decision) -> Position:
    return replace(off_the_top(RULES, hand), bet=BET)


def _lot(day: date, *what: object) -> bytes:
    """Return bytes that are as good as random, and always the same for this date and these things."""
    return hashlib.sha256(" ".join(map(str, ("upcard-daily-1", day, *what))).encode()).digest()


def _pick(day: date, place: Square, fitting: list[Candidate]) -> Candidate:
    size = 2 if _lot(day, "size", *place)[0] % _THREE_CARDS else 3
    sized = [each for each in fitting if len(each.decision.cards) == size] or fitting
    return min(sized, key=lambda each: _lot(day, *place, *each.decision.cards))


def _dressed(day: date, number: int, hand: Decision) -> DailyHand:
    """Give each card a face and a suit, and the first two an order."""
    pack = list(shuffled(RULES.pack, _lot(day, "pack"), str(number)))
    upcard, *cards = (pack.pop(list(map(points, pack)).index(value)) for value in (hand.upcard, *hand.cards))
    return DailyHand((*shuffled(cards[:2], _lot(day, "order"), str(number)), *cards[2:]), upcard)
