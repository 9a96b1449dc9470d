"""What the lab says about a run, a comparison and a sweep."""

from engine.analysis.counting.systems import signed
from engine.analysis.simulator.outlook import CountRow, PlanChange
from engine.house.lab.result import RunResult
from engine.house.lab.view import LabView
from ui.words import rulebook
from ui.words.lab.figures import chance, money
from ui.words.lab.plans import company, counting

_LEAST_LEAD = 0.005  # in SCORE; any less would be written as 0%

_CHANGES = {
    PlanChange.RULES: "the rules",
    PlanChange.OTHERS: "the other players",
    PlanChange.COUNT: "the count",
    PlanChange.DEVIATIONS: "the deviations",
    PlanChange.LEAVING: "when you leave",
    PlanChange.SITTING_OUT: "when you sit out",
    PlanChange.SPOTS: "your spots",
}


def verdict(view: LabView) -> str:
    """Return one sentence on the results, or on the difference between the two that are compared."""
    result, kept = view.held.result, view.held.kept
    if not result:
        return "Shuffling…" if view.state == "running" else "Would your plan beat this table?"
    if kept:
        if view.reading.changes:
            return "Run this set-up to compare it with A."
        unfair = " But B bets at another system’s counts: fill in its best ramp." * view.draft.has_foreign_counts
        return _comparison(kept, result) + unfair
    outlook = result.outlook
    if not outlook.wagered:
        return "The count never rose high enough for you to bet."
    if abs(outlook.walk.mean) <= outlook.margin:
        return "This plan is too close to breaking even to call."
    return f"This plan {'wins' if outlook.hourly > 0 else 'loses'} about {money(abs(outlook.hourly))} an hour."


def _comparison(kept: RunResult, result: RunResult) -> str:
    if kept.setup == result.setup:
        return "A is kept. Change anything to make B."
    gap, margin = result.hourly_gain_over(kept)
    decided = abs(gap) > max(margin, 0.5)  # cents
    if decided:
        hourly = f"{'B beats A' if gap > 0 else 'A beats B'} by about {money(abs(gap))} an hour."
    else:
        hourly = f"Their hourly results are {'too close to call' if round(gap) else 'the same'}."
    worse, better = sorted((result.outlook, kept.outlook), key=lambda outlook: outlook.score or 0)
    if not (worse.score and better.score):
        return hourly
    (lead, doubt), extra = result.merit_gain_over(kept), better.score / worse.score - 1
    if abs(lead) <= doubt or extra < _LEAST_LEAD:
        return f"{hourly} For the same risk, neither is clearly better." if decided else hourly
    more = f"about {extra:.0%} more" if worse.walk.mean > worse.margin else "more"  # than what may be nothing
    scored = f"the same risk, {'B' if lead > 0 else 'A'} wins {more}."
    return f"{hourly} {'For' if lead * gap > 0 else 'But for'} {scored}" if decided else f"For {scored}"


def status(view: LabView) -> str:
    """Return how the run stands, and how long the one beside it was if that differs."""
    result, kept, activity = view.held.result, view.held.kept, view.progress.activity
    if view.progress.failure:
        return view.progress.failure
    if activity == "starting":
        return "Getting ready…"
    if not result:
        return "Press Run, and it is played for a few lifetimes."
    rounds = result.tally.rounds
    so_far = f"{rounds:,} of {result.wanted:,} rounds"
    if activity == "playing":
        return so_far
    played = f"{rounds:,} rounds played" if result.complete else f"Stopped after {so_far}"
    if not kept or kept.tally.rounds == rounds:
        return played
    shorter = "A" if kept.tally.rounds < rounds else "B"
    return f"{played} for B, but {kept.tally.rounds:,} for A, so {shorter}’s figures are less sure."


def sweep_status(view: LabView) -> str:
    """Return how the sweep stands, and what it is of."""
    if not (sweep := view.held.sweep) or view.sweeping.failure:
        return view.sweeping.failure
    plan, done, depths = sweep.plan, len(sweep.scores), len(sweep.cuts)
    about = f"{rulebook.summary(plan.rules)} · {company(plan)} · {counting(plan)}"
    if view.sweeping.running:
        return f"Playing depth {min(done + 1, depths)} of {depths}… {about}"
    if view.sweep_is_stale:
        return f"Of another set-up than the one on the form: {about}"
    extent = f"{sweep.rounds:,} rounds at each depth" if done == depths else f"Stopped after {done} of {depths} depths"
    return f"{extent} · {about}"


def counts_of(row: CountRow) -> str:
    """Return the counts that a row of the table by count stands for, such as "−2 or less"."""
    return signed(row.at) + {-1: " or less", 0: "", 1: " or more"}[row.reach]


def staleness(view: LabView) -> str:
    """Return why the figures are not those of the set-up on the form, if they are not."""
    if not view.held.result or view.current or view.progress.activity == "starting":
        return ""
    if view.reading.problem:
        return "These figures are for the last set-up that made sense."
    *earlier, last = (_CHANGES[each] for each in view.reading.changes)
    changed = f"{', '.join(earlier)} and {last}" if earlier else last
    return f"You changed {changed}, which needs a new run. These figures are from before."


def brief(view: LabView) -> str:
    """Return the main figures in a line, to keep in sight while the form is scrolled."""
    if view.reading.problem or not view.held.result:
        return ""
    if not view.current:
        return "Needs a new run"
    return headline(view.current)


def headline(result: RunResult) -> str:
    return f"{money(result.outlook.hourly, sign=True)} an hour · {chance(result.outlook.risk_of_ruin())} risk"
