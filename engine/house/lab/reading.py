"""From the lab's set-up as typed to a plan. Nonsense raises `Refused`, with the name of the field at fault."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.method import DeckEstimate
from engine.analysis.counting.systems import Rounding, check_countable
from engine.analysis.simulator.best_ramp import WIDEST_SPREAD
from engine.analysis.simulator.plan import Plan, RampStep, check_count
from engine.analysis.simulator.risk import KELLY_RISK
from engine.game.money import DOLLAR, Cents, dollars, parse_dollars
from engine.game.refusal import Refused
from engine.house.lab.draft import FOR_GROWTH, ON, STEPS, Draft
from engine.house.lab.numbers import parse_percent, parse_spread, parse_whole
from engine.house.play.house import MAX_BANKROLL
from engine.house.workers.lab import Counting

_Value = TypeVar("_Value")

RUN_LENGTHS = (10**7, 10**8, 10**9)  # rounds
LEAST_RISK, MOST_RISK = 0.0001, 0.5
TRIP_HOURS = range(1, 10_001)
SPREADS = range(2, WIDEST_SPREAD + 1)


@dataclass(frozen=True)
class LabSetup:
    """A plan, with the risk and the trip that its figures are worked out for."""

    plan: Plan
    risk: float  # of ruin, that the player would accept
    trip_hours: int
    trip_money: Cents


class RampGoal(NamedTuple):
    """The spread, chip and risk of ruin that the best ramp must keep to."""

    spread: int
    chip: Cents
    risk: float


def read_counting(draft: Draft) -> Counting:
    system = draft.system()
    return Counting(draft.rules, system, Rounding(draft["rounding"]) if system and system.balanced else Rounding.FLOOR)


def read_setup(draft: Draft, solved: Sequence[Deviation]) -> LabSetup:
    """Return the set-up, with the deviations that the draft picks from those that the solver derived."""
    plan = read_plan(draft, solved)
    hours = _read(draft, "trip-hours", "Hours on a trip", parse_whole)
    if hours not in TRIP_HOURS:
        raise Refused(f"A trip is from {TRIP_HOURS[0]} to {TRIP_HOURS[-1]:,} hours.")
    money = _optional(draft, "trip-money", "Money on a trip", parse_dollars) or plan.bankroll
    if money > plan.bankroll:
        raise Refused(f"You cannot take {dollars(money)} on a trip from a bankroll of {dollars(plan.bankroll)}.")
    return LabSetup(plan, _risk(draft), hours, money)


def read_plan(draft: Draft, solved: Sequence[Deviation]) -> Plan:
    rules, system, rounding = read_counting(draft)
    plan = Plan(
        rules=rules,
        others=int(draft["others"]),
        system=system,
        rounding=rounding,
        deck_estimate=DeckEstimate(draft["deck-estimate"]) if system and system.balanced else DeckEstimate.EXACT,
        ace_side_count=bool(system and system.ace_weight) and draft["ace-side-count"] == ON,
        bet=_read(draft, "bet-0", "Starting bet" if system else "Bet", parse_dollars),
        spots=int(draft["spots-0"]),
        ramp=_ramp(draft) if system else (),
        sit_out_below=_optional(draft, "sit-out", "Sit out below", _parse_count) if system else None,
        leave_below=_optional(draft, "leave", "Leave below", _parse_count) if system else None,
        deviations=read_deviations(draft, solved) if system else (),
        bankroll=_read(draft, "bankroll", "Bankroll", parse_dollars),
        pace=_read(draft, "pace", "Rounds an hour", parse_whole),
    )
    check_bankroll(plan)
    return plan


def check_bankroll(plan: Plan) -> None:
    if plan.bankroll < plan.top_bet:
        raise Refused(f"A bankroll of {dollars(plan.bankroll)} cannot cover a bet of {dollars(plan.top_bet)}.")
    if plan.bankroll > MAX_BANKROLL:
        raise Refused(f"A bankroll can be at most {dollars(MAX_BANKROLL)}.")


def read_deviations(draft: Draft, solved: Sequence[Deviation]) -> tuple[Deviation, ...]:
    """Return the deviations in use, each with the player's own index where one was typed."""
    edited = []
    for each in draft.in_use(solved):
        index = _optional(draft, draft.index_field(each), f"Index for {each.name}", _parse_count)
        edited.append(each if index is None else replace(each, index=index))
    return tuple(edited)


def read_rounds(draft: Draft) -> int:
    rounds = int(draft["rounds"])
    if not 1 <= rounds <= RUN_LENGTHS[-1]:
        raise Refused(f"A run is from 1 to {RUN_LENGTHS[-1]:,} rounds.")
    return rounds


def read_goal(draft: Draft) -> RampGoal:
    check_countable(draft.rules)
    if draft.system() is None:
        raise Refused("Flat bets have no ramp. Choose a counting system first.")
    spread = _read(draft, "spread", "Spread", parse_spread)
    if spread not in SPREADS:
        raise Refused(f"The largest bet of a spread is from {SPREADS[0]} to {SPREADS[-1]} times the smallest.")
    return RampGoal(spread, int(draft["chip"]) * DOLLAR, KELLY_RISK if draft["sizing"] == FOR_GROWTH else _risk(draft))


def _ramp(draft: Draft) -> tuple[RampStep, ...]:
    """Return the steps that have a bet."""
    return tuple(
        RampStep(
            _read(draft, f"count-{step}", f"Step {step}, count", _parse_count),
            _read(draft, f"bet-{step}", f"Step {step}, bet", parse_dollars),
            int(draft[f"spots-{step}"]),
        )
        for step in STEPS
        if draft[f"bet-{step}"].strip()
    )


def _risk(draft: Draft) -> float:
    risk = _read(draft, "risk", "Risk you accept", parse_percent)
    if not LEAST_RISK <= risk <= MOST_RISK:
        raise Refused(f"The risk that you accept must be from {LEAST_RISK:.2%} to {MOST_RISK:.0%}.")
    return risk


def _parse_count(text: str) -> int:
    count = parse_whole(text)
    check_count(count)
    return count


def _optional(draft: Draft, name: str, title: str, parse: Callable[[str], _Value]) -> _Value | None:
    return _read(draft, name, title, parse) if draft[name].strip() else None


def _read(draft: Draft, name: str, title: str, parse: Callable[[str], _Value]) -> _Value:
    try:
        return parse(draft[name])
    except Refused as refusal:
        raise Refused(f"{title}: {refusal}") from None
