"""The notes on the lab's form."""

import math

from engine.analysis.counting.systems import signed
from engine.analysis.simulator.best_ramp import FittedRamp
from engine.analysis.simulator.plan import stake_words
from engine.game.money import DOLLAR, dollars
from engine.game.refusal import Refused
from engine.house.counting.in_force import bots_for
from engine.house.lab.draft import Draft
from engine.house.lab.reading import RampGoal
from engine.house.lab.view import LabView
from engine.house.play.companions import COMPANION_SPOTS
from ui.words.lab.figures import chance
from ui.words.lab.plans import count_kind, system_name
from ui.words.numbers import counted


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


def study_note(view: LabView) -> str:
    """Return why the plan's deviations cannot be shown yet, if they cannot."""
    if view.reading.card:
        return ""
    return view.reading.problem or view.findings.failure or "Working out the plays for your rules…"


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
