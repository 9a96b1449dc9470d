"""A plan, a count check, the edge and a readiness test, in a player's words."""

from engine.analysis.counting.ladder import HALF_DECK, decks_in_words
from engine.analysis.counting.systems import signed
from engine.analysis.simulator.plan import Plan, stake_words
from engine.game.money import dollars
from engine.house.counting.edge import Edge
from engine.house.counting.reports import FEWEST_ROUNDS, Report, Skill
from engine.house.counting.seat import CounterState
from engine.house.counting.watch import Discards, Verdict
from engine.house.training.in_force import Adopted
from ui.words.numbers import counted

SKILLS: dict[Skill, str] = {"count": "Count", "bets": "Bets", "plays": "Plays", "deviations": "Deviations"}
VERDICTS = {
    "ready": "You are ready",
    "not yet": "Not yet",
    "too short": "Too short to tell",
    "losing plan": "Well played, but the plan loses",
}


def plan_name(adopted: Adopted) -> str:
    """Return a plan's name or, if it has none, its count and its spread."""
    plan = adopted.plan
    if adopted.name:
        return adopted.name
    if not plan.system:
        return f"Flat {stake_words(plan.steps[0])}"
    return f"{plan.system.name}, {dollars(plan.bet * plan.spots)} to {dollars(plan.top_bet)}"


def plan_or_test(now: CounterState) -> str:
    """Return the line that says which plan is in force, or how far a test has come."""
    if now.attempt:
        return f"Test: shoe {now.attempt.shoes_done + 1} of {now.attempt.shoes}"
    return f"Plan: {plan_name(now.adopted)}" if now.adopted else ""


def ramp(plan: Plan) -> list[tuple[str, str]]:
    """Return each stretch of counts, lowest first, with what the plan does in it."""
    cuts = {step.at for step in plan.ramp} | {at for at in (plan.leave_below, plan.sit_out_below) if at is not None}
    if not cuts:
        return [("Always", stake_words(plan.steps[0]))]
    rows = [(f"Below {signed(min(cuts))}", _stake_at(plan, min(cuts) - 1))]
    for count in sorted(cuts):
        if (stake := _stake_at(plan, count)) != rows[-1][1]:
            rows.append((f"From {signed(count)}", stake))
    return rows


def _stake_at(plan: Plan, count: int) -> str:
    if not plan.spots_at(count):
        return "New shoe" if plan.leaves_at(count) else "Sit out"
    return stake_words(plan.steps[0]._replace(bet=plan.bet_at(count), spots=plan.spots_at(count)))


def tray(discards: Discards) -> str:
    """Return what a glance at the tray would tell, for those who cannot see it.

    >>> tray(Discards(83, 6))
    'Discard tray: about 1½ of 6 decks'
    """
    return (
        f"Discard tray: about {decks_in_words(round(discards.cards / HALF_DECK))} of {counted(discards.decks, 'deck')}"
    )


def edge(found: Edge) -> str:
    """Return the exact edge beside the count's estimate."""
    if found.problem:
        return "Your edge is unavailable for now."
    exact, estimated = (_percent(share) for share in (found.exact, found.estimated))
    return f"Your edge: {exact} · by the count: {estimated}"


def _percent(share: float | None) -> str:
    return "…" if share is None else f"{share:+.2%}".replace("-", "−")


def check_verdict(verdict: Verdict) -> str:
    """Return whether a check was answered right, with the count and the decks that are left."""
    said, count = verdict.answer
    lead = "✓ Right: it is" if said == count else "It is" if said is None else f"✗ You said {signed(said)}. It is"
    return f"{lead} {signed(count)}, with {verdict.decks_left:.1f} decks left."


def cost_an_hour(report: Report) -> str:
    """Return what a test's errors would cost in an hour, against the plan's win rate."""
    cost, rate = report.hourly_cost, report.win_rate
    errors = f"Errors like these cost {dollars(cost)} an hour" if cost else "You lost nothing to errors"
    if rate is None:
        return f"{errors}. The plan’s win rate could not be worked out: run it in the lab."
    if rate <= 0:
        return f"{errors}. Even without any, the plan loses {dollars(-rate)} an hour."
    if not cost:
        return f"{errors}, so you keep all of the {dollars(rate)} an hour that the plan wins."
    if cost > rate:
        return f"{errors}, more than the {dollars(rate)} that the plan wins. You would lose {dollars(cost - rate)}."
    return f"{errors}, or {cost / rate:.0%} of the {dollars(rate)} that the plan wins. You keep {dollars(rate - cost)}."


def extent(report: Report) -> str:
    """Return what a test was of, and how long it was."""
    shoes = counted(report.shoes, "shoe")
    if report.shoes_done < report.shoes:
        shoes = f"stopped in shoe {report.shoes_done + 1} of {report.shoes}"
    return " · ".join(filter(None, (report.plan, report.system, counted(report.rounds, "round"), shoes)))


def nothing_to_drill(report: Report) -> str:
    """Return what to do next after a test in which no skill fell short."""
    if report.verdict == "too short":
        return f"Nothing fell short. Play a whole test, of {FEWEST_ROUNDS} rounds or more, with a count check in it."
    if report.verdict == "losing plan":
        return "Nothing fell short. Find a plan that wins in the lab: a wider spread, or a deeper cut."
    return "Nothing fell short. Take a longer test, or one with more bots, to stay sharp."
