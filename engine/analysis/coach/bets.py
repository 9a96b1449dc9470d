"""What a player did before a round, held against their plan. This module needs no numba."""

from typing import NamedTuple

from engine.analysis.counting.method import Count
from engine.analysis.simulator.plan import Plan
from engine.game import events as e
from engine.game.money import Cents
from engine.game.rules import cut_card_out
from engine.game.table import Table


class BetChoice(NamedTuple):
    """A choice before a round. With no stakes, the player sits it out or leaves the shoe."""

    stakes: tuple[Cents, ...] = ()  # the main bets; side bets are no part of a plan
    leaves: bool = False


class BetGrade(NamedTuple):
    at: int | None  # the exact count, or None for a plan that does not count
    planned: BetChoice
    made: BetChoice
    right: bool


def betting_in(before: Table, event: e.Event, player: e.PlayerId) -> BetChoice | None:
    """Return the choice that an event at a player's own table records, if it is one of theirs before a round."""
    match event:
        case e.BetPlaced() if event.player == player:
            return BetChoice(tuple(filter(None, event.stakes)))
        case e.SatOut() if event.player == player:
            return BetChoice()
        case e.ShoeRetired() if before.dealt and not cut_card_out(before.rules.terms, before.dealt):
            return BetChoice(leaves=True)
    return None


def grade_bet(plan: Plan, before: Table, made: BetChoice) -> BetGrade:
    """Grade a choice, which is right if the plan makes it at any fair count."""
    method = plan.method
    count = method.betting_count(before.rules.decks, before.unseen) if method else Count(0, range(1))
    planned, right = _planned(plan, count.exact), any(_planned(plan, each) == made for each in count.fair)
    return BetGrade(count.exact if method else None, planned, made, right)


def _planned(plan: Plan, count: int) -> BetChoice:
    return BetChoice((plan.bet_at(count),) * plan.spots_at(count), plan.leaves_at(count))
