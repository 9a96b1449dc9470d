"""What the lab says about a set-up, a run and a comparison."""

import math

from engine.analysis.counting.ladder import decks_in_words
from engine.analysis.counting.method import DeckEstimate
from engine.analysis.counting.systems import SYSTEMS, System, signed
from engine.analysis.simulator.best_ramp import FittedRamp
from engine.analysis.simulator.plan import Plan, stake_words
from engine.game.cards import PACK
from engine.game.money import DOLLAR, dollars
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.counting.in_force import bots_for
from engine.house.lab.draft import Draft
from engine.house.lab.reading import RampGoal
from engine.house.lab.result import RunResult
from engine.house.lab.view import LabView
from engine.house.play.companions import COMPANION_SPOTS
from ui.console.counting import ROUNDINGS
from ui.pages.lab.figures import chance, money
from ui.words import rulebook
from ui.words.counting import ramp
from ui.words.numbers import counted


def system_name(system: System) -> str:
    """Return a system's name as it stands inside a sentence."""
    return system.name if system.key in SYSTEMS else system.name.lower()


def count_kind(system: System) -> str:
    return "true count" if system.balanced else "running count"


def ramp_heading(draft: Draft) -> str:
    return f"From {count_kind(draft.scale)}" if draft.counts else ""


def tags_note(draft: Draft) -> str:
    """Return whether the player's own tags are balanced, and what follows from that."""
    try:
        system = draft.system()
    except Refused:
        system = None
    if not system:
        return "Whole numbers or halves."
    if system.balanced:
        return "Balanced: you go by the true count."
    start = signed(system.initial_count(draft.rules.decks))
    return f"A deck adds up to {signed(system.imbalance)}, so you go by the running count, which starts at {start}."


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
    about = f"{rulebook.summary(plan.rules)} · {_company(plan)} · {counting(plan)}"
    if view.sweeping.running:
        return f"Playing depth {min(done + 1, depths)} of {depths}… {about}"
    if view.sweep_is_stale:
        return f"From before you changed the set-up: {about}"
    extent = f"{sweep.rounds:,} rounds at each depth" if done == depths else f"Stopped after {done} of {depths} depths"
    return f"{extent} · {about}"


def study_note(view: LabView) -> str:
    """Return why the plan's deviations cannot be shown yet, if they cannot."""
    if view.reading.card:
        return ""
    return view.reading.problem or view.findings.failure or "Working out the plays for your rules…"


def decks_dealt(rules: Rules, cut: int) -> str:
    """Return a depth in decks.

    >>> decks_dealt(Rules(decks=6), 234), decks_dealt(Rules(decks=1), 31)
    ('4½ of 6', '0.6 of 1')
    """
    decks = cut / len(rules.pack)
    return f"{f'{decks:.1f}' if decks % 0.25 else decks_in_words(round(decks * len(PACK)))} of {rules.decks}"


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


def fit_note(view: LabView) -> str:
    """Return what became of the request for the best ramp."""
    if view.fit.waiting:
        return "The ramp will be filled in when the run ends." if view.progress.running else "Working it out…"
    goal, found = view.fit.goal, view.fit.found
    if not goal or not found:
        return ""
    plan, risk = found.outlook.plan, chance(found.outlook.risk_of_ruin())
    bets = f"{stake_words(plan.steps[0])} up to {stake_words(plan.steps[-1])}, at a risk of {risk}"
    if not found.obstacle:
        return f"Filled in: {bets}."
    if view.fit.filled_in:
        return f"Filled in: {bets}, which is the safest. {_obstacle(goal, found)}"
    return f"Your bets were left, because they are safer than {bets}. {_obstacle(goal, found)}"


def _obstacle(goal: RampGoal, found: FittedRamp) -> str:
    """Return why no ramp keeps to the risk, and what would let one."""
    keeps = f"keeps to {goal.risk * 100:.3g}%"
    if found.obstacle == "chip":
        return f"No ramp in {dollars(goal.chip)} chips {keeps}: choose a smaller chip."
    if found.obstacle == "spread":
        return f"No ramp of 1 to {goal.spread} {keeps}: widen the spread."
    needed = math.ceil((found.outlook.walk.bankroll_for(goal.risk) or 0) / DOLLAR) * DOLLAR
    least = dollars(found.outlook.plan.rules.min_bet * DOLLAR)
    return f"At a table with a {least} minimum no ramp {keeps}: you would need a bankroll of {dollars(needed)}."


def usual_counts(draft: Draft) -> str:
    """Return the label of the button that puts back the system's usual counts."""
    return f"Use the usual counts for {system_name(draft.scale)}{', and never leave' if draft.leaves_at_once else ''}"


def play_note(view: LabView) -> str:
    """Return what taking the plan to the table will change there."""
    others = int(view.draft["others"])
    bots = counted(bots_for(others), "bot") if others else "no bots"
    if others > len(COMPANION_SPOTS):
        bots += ", all that it has room for,"
    return f"Your table gets these rules, {bots} and a fresh shoe. There you can buy in for this bankroll."


def saving_note(view: LabView) -> str:
    if not view.stored:
        return "The store cannot be written just now, so this set-up will not outlast a restart."
    if view.saved:
        return "Saved."
    return "Changed since it was saved." if view.held.origin else "Kept here until you open another."


def counting(plan: Plan) -> str:
    """Return a plan's system, and how its count is rounded."""
    if not plan.system:
        return "No count"
    name = f"{plan.system.name} with a side count of aces" if plan.ace_side_count else plan.system.name
    if not plan.system.balanced:
        return f"{name}, from {signed(plan.system.initial_count(plan.rules.decks))}"
    judged = "" if plan.deck_estimate is DeckEstimate.EXACT else f", by {plan.deck_estimate} decks"
    return f"{name}{judged}, rounded {ROUNDINGS[plan.rounding].lower()}"


def _company(plan: Plan) -> str:
    return counted(plan.others, "other player") if plan.others else "alone"


def description(plan: Plan, other: Rules) -> str:
    """Return a plan in a line, with every rule that differs from `other`."""
    parts = [rulebook.summary(plan.rules), *rulebook.differences(plan.rules, other)]
    parts += [_company(plan), counting(plan)]
    if plan.system:
        parts.append(counted(len(plan.deviations), "deviation") if plan.deviations else "no deviations")
    parts.append(", ".join(f"{counts} {stake}".lower() for counts, stake in ramp(plan)))
    return " · ".join((*parts, f"{dollars(plan.bankroll)} bankroll", f"{plan.pace} rounds an hour"))
