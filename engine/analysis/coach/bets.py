"""What a player did before a round, held against their plan. This module needs no numba."""

from typing import NamedTuple

from engine.analysis.counting.method import Count, Method
from engine.analysis.counting.systems import signed
from engine.analysis.simulator.plan import Plan, RampStep, stake_words
from engine.game import events as e
from engine.game.money import Cents, dollars
from engine.game.rules import cut_card_out
from engine.game.table import Table


class Betting(NamedTuple):
    """A choice before a round. With no stakes, the player sits it out or leaves the shoe."""

    stakes: tuple[Cents, ...] = ()  # the main bets; side bets are no part of a plan
    leaves: bool = False


class BetGrade(NamedTuple):
    at: int | None  # the exact count, or None for a plan that does not count
    planned: Betting
    made: Betting
    right: bool


def method_of(plan: Plan) -> Method | None:
    """Return a plan's way of counting, or None if it bets flat."""
    return Method(plan.system, plan.rounding, plan.deviations) if plan.system else None


def betting_in(before: Table, event: e.Event, player: e.PlayerId) -> Betting | None:
    """Return the choice that an event at a player's own table records, if it is one of theirs before a round."""
    match event:
        case e.BetPlaced() if event.player == player:
            return Betting(tuple(filter(None, event.stakes)))
        case e.SatOut() if event.player == player:
            return Betting()
        case e.ShoeRetired() if before.dealt and not cut_card_out(before.rules.terms, before.dealt):
            return Betting(leaves=True)
    return None


def grade_bet(plan: Plan, before: Table, made: Betting, funds: Cents) -> BetGrade | None:
    """Grade a choice, which is right if the plan makes it at any fair count.

    Return None where the player bet but could not have covered what the plan asks.
    """
    method = method_of(plan)
    count = method.count(before.rules.decks, before.unseen) if method else Count(0, range(1))
    planned, right = _planned(plan, count.exact), any(_planned(plan, each) == made for each in count.fair)
    if not right and made.stakes and sum(planned.stakes) > funds:
        return None
    return BetGrade(count.exact if method else None, planned, made, right)


def departure(grade: BetGrade) -> str:
    """Return what to say of a choice that the plan does not make.

    >>> departure(BetGrade(3, Betting((40_00,)), Betting((10_00, 5_00)), right=False))
    'At +3 your plan bets $40. You bet $10 and $5.'
    >>> departure(BetGrade(-2, Betting(leaves=True), Betting(), right=False))
    'At −2 your plan leaves for a fresh shoe. You sat out.'
    """
    when = "On every round" if grade.at is None else f"At {signed(grade.at)}"
    planned = _in_words(grade.planned, "bets", "sits out", "leaves for a fresh shoe")
    return f"{when} your plan {planned}. You {_in_words(grade.made, 'bet', 'sat out', 'left the shoe')}."


def _planned(plan: Plan, count: int) -> Betting:
    return Betting((plan.bet_at(count),) * plan.spots_at(count), plan.leaves_at(count))


def _in_words(betting: Betting, bets: str, sits_out: str, leaves: str) -> str:
    if not betting.stakes:
        return leaves if betting.leaves else sits_out
    if len(set(betting.stakes)) == 1:
        return f"{bets} {stake_words(RampStep(0, betting.stakes[0], len(betting.stakes)))}"
    return f"{bets} {' and '.join(map(dollars, betting.stakes))}"
