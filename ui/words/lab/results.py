"""What the lab says about a run, a comparison and a sweep."""

from engine.house.lab.result import RunResult
from engine.house.lab.view import LabView
from ui.words import rulebook
from ui.words.lab.figures import chance, money
from ui.words.lab.plans import company, counting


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
    hourly = f"{'B beats A' if gap > 0 else 'A beats B'} by about {money(abs(gap))} an hour."
    if abs(gap) <= margin:
        hourly = "Their hourly results are too close to call."
    lead, doubt = result.score_gain_over(kept)
    worse = min(result.outlook.score or 0, kept.outlook.score or 0)
    if abs(lead) <= doubt or not worse:
        return hourly
    better = f"the same risk, {'B' if lead > 0 else 'A'} wins {abs(lead) / worse:.0%} more."
    return f"For {better}" if abs(gap) <= margin else f"{hourly} {'For' if lead * gap > 0 else 'But for'} {better}"


def status(view: LabView) -> str:
    """Return how the run stands."""
    result, activity = view.held.result, view.progress.activity
    if view.progress.failure:
        return view.progress.failure
    if activity == "starting":
        return "Getting ready…"
    if not result:
        return "Press Run, and it is played for a few lifetimes."
    if result.complete:
        return f"{result.tally.rounds:,} rounds played"
    so_far = f"{result.tally.rounds:,} of {result.wanted:,} rounds"
    return so_far if activity == "playing" else f"Stopped after {so_far}"


def sweep_status(view: LabView) -> str:
    """Return how the sweep stands, and what it is of."""
    if not (sweep := view.held.sweep) or view.sweeping.failure:
        return view.sweeping.failure
    plan, done, depths = sweep.plan, len(sweep.scores), len(sweep.cuts)
    about = f"{rulebook.summary(plan.rules)} · {company(plan)} · {counting(plan)}"
    if view.sweeping.running:
        return f"Playing depth {min(done + 1, depths)} of {depths}… {about}"
    if view.sweep_is_stale:
        return f"From before you changed the set-up: {about}"
    extent = f"{sweep.rounds:,} rounds at each depth" if done == depths else f"Stopped after {done} of {depths} depths"
    return f"{extent} · {about}"


def staleness(view: LabView) -> str:
    """Return why the figures are not those of the set-up on the form, if they are not."""
    if not view.held.result or view.current or view.progress.activity == "starting":
        return ""
    if view.reading.problem:
        return "These figures are for the last set-up that made sense."
    *earlier, last = view.reading.changes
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
