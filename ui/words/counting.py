"""A plan, a count check, the edge and a readiness test, in a player's words."""

from functools import partial
from itertools import groupby

from engine.analysis.coach.bets import BetChoice
from engine.analysis.counting.ladder import quarter_decks
from engine.analysis.counting.method import DeckEstimate
from engine.analysis.counting.systems import OWN, SYSTEM_NAMES, Rounding, System, signed
from engine.analysis.simulator.plan import COUNTS, Plan, RampStep, stake_words
from engine.game.actions import Action
from engine.game.money import dollars
from engine.house.counting.attempts import ReadinessAttempt
from engine.house.counting.in_force import Adopted
from engine.house.counting.reports import FEWEST_ROUNDS, BetError, CountError, MarkedError, PlayError, Report, Skill
from engine.house.readiness.count_watch import Discards, Verdict
from engine.house.readiness.edge_watch import Edge
from engine.house.readiness.seat import CounterState
from ui.words.numbers import counted, percent
from ui.words.reasons import DOING

ROUNDINGS = {Rounding.FLOOR: "Down", Rounding.TRUNCATE: "Towards zero", Rounding.ROUND: "To the nearest"}
SKILLS: dict[Skill, str] = {"count": "Count", "bets": "Bets", "plays": "Plays", "deviations": "Deviations"}
SYSTEM_DESCRIPTIONS = {
    "hi-lo": "The standard count, and the one to learn first.",
    "ko": "Counts sevens too, and needs no true count.",
    "hi-opt-1": "Hi-Lo without the aces and twos.",
    "hi-opt-2": "Leaves out aces, to play hands more exactly.",
    "omega-2": "Leaves out aces, and counts nines as high cards.",
    "zen": "Counts an ace as half a ten, for both betting and play.",
    "halves": "Counts in halves, to bet most exactly.",
    OWN: "The tags that you chose in the lab.",
}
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
    return f"{plan.system.name}, {dollars(plan.least_bet)} to {dollars(plan.top_bet)}"


def plan_or_test(now: CounterState) -> str:
    """Return the line that says which plan is in force, or how far a test has come."""
    if now.attempt:
        return f"Test: {progress(now.attempt)}"
    return f"Plan: {plan_name(now.adopted)}" if now.adopted else ""


def progress(attempt: ReadinessAttempt) -> str:
    """Return how far a test has come. One whose shoes held too few rounds goes on by rounds."""
    if attempt.shoes_done < attempt.shoes:
        return f"shoe {attempt.shoes_done + 1} of {attempt.shoes}"
    return f"round {attempt.rounds + 1} of {FEWEST_ROUNDS}" if attempt.rounds < FEWEST_ROUNDS else "the last shoe"


def off_the_ramp(at: int | None, planned: BetChoice, made: BetChoice) -> str:
    """Return what to say of a choice before a round that the plan does not make. With no count, none is named.

    >>> off_the_ramp(3, BetChoice((40_00,)), BetChoice((10_00, 5_00)))
    'At +3 your plan bets $40. You bet $10 and $5.'
    >>> off_the_ramp(None, BetChoice(leaves=True), BetChoice())
    'Here your plan leaves for a fresh shoe. You sat out.'
    """
    when = "Here" if at is None else f"At {signed(at)}"
    plan = _betting(planned, "bets", "sits out", "leaves for a fresh shoe")
    return f"{when} your plan {plan}. You {_betting(made, 'bet', 'sat out', 'left the shoe')}."


def _betting(betting: BetChoice, bets: str, sits_out: str, leaves: str) -> str:
    if not betting.stakes:
        return leaves if betting.leaves else sits_out
    if len(set(betting.stakes)) == 1:
        return f"{bets} {stake_words(RampStep(0, betting.stakes[0], len(betting.stakes)))}"
    return f"{bets} {' and '.join(map(dollars, betting.stakes))}"


def error(marked: MarkedError) -> str:
    """Return one of a report's errors in a sentence or two."""
    match marked:
        case CountError(aces=True):
            said = "had lost count" if marked.said is None else f"said {marked.said:g}"
            return f"You had seen {counted(int(marked.running), 'ace')}. You {said}."
        case CountError():
            said = "had lost it" if marked.said is None else f"said {signed(marked.said)}"
            return f"The running count was {signed(marked.running)}. You {said}."
        case BetError():
            return off_the_ramp(marked.at, marked.planned, marked.made)
        case PlayError():
            plan = f"at {signed(marked.at)} your plan calls for {DOING[marked.planned]}"
            return f"{_hand(marked)}: {plan}, not {DOING[marked.made]}."


def _hand(marked: PlayError) -> str:
    section, total, _ = marked.square
    if Action.DECLINE not in (marked.planned, marked.made):
        return marked.square.name
    return "Blackjack against A" if total == 21 else f"Insurance on {'soft ' if section == 'soft' else ''}{total}"


def ramp(plan: Plan) -> list[tuple[str, str]]:
    """Return each stretch of counts, lowest first, with what the plan does in it."""
    stretches = [(next(counts), stake) for stake, counts in groupby(COUNTS, partial(_stake_at, plan))]
    (_, lowest), *higher = stretches
    first = f"Below {signed(higher[0][0])}" if higher else "Always"
    return [(first, lowest), *((f"From {signed(count)}", stake) for count, stake in higher)]


def _stake_at(plan: Plan, count: int) -> str:
    if not plan.spots_at(count):
        return "New shoe" if plan.leaves_at(count) else "Sit out"
    return stake_words(plan.steps[0]._replace(bet=plan.bet_at(count), spots=plan.spots_at(count)))


def side_count(system: System) -> str:
    """Return how a side count of aces is used."""
    return (
        f"Count aces apart: 4 should go with each deck. To bet, add {system.ace_weight:g} to the running count for "
        f"each ace short of that, and take off {system.ace_weight:g} for each one over. Plays and insurance go "
        "by the plain count."
    )


def tray(discards: Discards) -> str:
    """Return what a glance at the tray would tell, for those who cannot see it.

    >>> tray(Discards(83, 6))
    'Discard tray: about 1½ of 6 decks'
    """
    half = DeckEstimate.HALF.cards
    judged = quarter_decks(round(discards.cards / half) * half)
    return f"Discard tray: about {judged} of {counted(discards.decks, 'deck')}"


def edge(found: Edge) -> str:
    """Return the exact edge beside the count's estimate."""
    if found.problem:
        return "Your edge is unavailable for now."
    exact, estimated = ("…" if share is None else percent(share) for share in (found.exact, found.estimated))
    return f"Your edge: {exact} · by the count: {estimated}"


def check_verdict(verdict: Verdict) -> str:
    """Return whether a check was answered right, with the count and the decks that are left."""
    said, count, aces = verdict.answer
    write = "{:g}".format if aces else signed
    lead = "✓ Right: it is" if said == count else "It is" if said is None else f"✗ You said {write(said)}. It is"
    return f"{lead} {write(count)}, with {verdict.decks_left:.1f} decks left."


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
    return " · ".join(filter(None, (report.plan, SYSTEM_NAMES[report.system], counted(report.rounds, "round"), shoes)))


def nothing_to_drill(report: Report) -> str:
    """Return what to do next after a test in which no skill fell short."""
    if report.verdict == "too short":
        return "Nothing fell short. Play a test to its end."
    if report.verdict == "losing plan":
        return "Nothing fell short. Find a plan that wins in the lab: a wider spread, or a deeper cut."
    return "Nothing fell short. Take a longer test, or one with more bots, to stay sharp."
