"""`upcard simulate`: the lab's figures for a plan."""

import math
import os
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from engine import analysis
from engine.analysis.printing import aligned
from engine.game.money import DOLLAR, dollars
from engine.game.refusal import Refused
from engine.house.lab.numbers import parse_rounds
from engine.house.play.typed_file import blaming, parse_file, read_file, typed_path
from ui.cli.terminal import JsonFlag, RulesFlag, answer, rules_from, working
from ui.words.numbers import counted

if TYPE_CHECKING:
    from engine.analysis.simulator.plan import Plan
    from engine.analysis.simulator.simulation import Simulation
    from engine.analysis.simulator.tally import Tally
    from engine.house.lab.reading import LabSetup

INTERRUPTED = 130  # the exit status that shells give to Ctrl+C
_PROGRESS_SECONDS = 0.2


def simulate(
    rules: RulesFlag = None,
    rounds: Annotated[
        str | None, typer.Option(metavar="N", help="How many to play, as in 1e9.", show_default="the plan's, or 1e8")
    ] = None,
    system: Annotated[
        str | None, typer.Option(metavar="NAME", help="Count by this, such as hi-lo, with the lab's starting plan.")
    ] = None,
    ace_side_count: Annotated[bool, typer.Option("--ace-side-count", help="Count aces apart, for the bets.")] = False,
    plan: Annotated[str | None, typer.Option(metavar="FILE", help="Play this plan file, from the lab.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed deals the same cards.")] = 1,
    threads: Annotated[int | None, typer.Option(metavar="N", help="To play on.", show_default="every core")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play many rounds, with flat bets or by a counter's plan. Ctrl+C prints the figures so far."""
    if plan is not None and (system is not None or ace_side_count):
        raise Refused("A plan has its own count. Give --plan without --system or --ace-side-count.")
    if ace_side_count and system is None:
        raise Refused("--ace-side-count needs a --system that gives aces no value, such as hi-opt-2.")
    with working() as show:
        from engine.analysis.simulator.simulated import SimulationResult, checked_run
        from engine.analysis.simulator.simulation import Simulation
        from engine.house.lab.result import RunResult
        from ui.words.lab.figures import FIGURES

        setup, planned = _setup(rules, plan, system, ace_side_count)
        with blaming("--rounds"):
            wanted = parse_rounds(planned if rounds is None else rounds)
        wanted, seed, threads = checked_run(wanted, seed, _cores() if threads is None else threads)
        flat_edge = -analysis.house_edge(setup.plan.rules)
        tally = _play(Simulation(setup.plan, wanted, seed), threads, show)
    run = RunResult(setup, tally, wanted, (), flat_edge)
    result = SimulationResult.of(run.outlook)
    facts: dict[str, Any] = {name: getattr(result, name) for name in result.__dataclass_fields__}
    facts["std_error"] = result.std_error if math.isfinite(result.std_error) else None
    facts["complete"], facts["trip_risk"] = run.complete, run.trip_risk
    facts["bankroll_needed"] = result.bankroll_for(setup.risk)
    played = (
        counted(result.rounds, "round") if run.complete else f"Stopped after {result.rounds:,} of {wanted:,} rounds"
    )
    mean = f"{played}: {result.mean:+.5f} minimum bets a round, with a standard error of {result.std_error:.5f}"
    paragraphs = [_in_words(setup.plan), mean]
    if system and not ace_side_count and setup.plan.system and setup.plan.system.ace_weight:
        paragraphs[0] += "\nAdd --ace-side-count to count aces apart for the bets, as the lab does."
    if system or plan:
        paragraphs.append(aligned([(each.name, *each.written(run)) for each in FIGURES.values()], "<><"))
    if setup.plan.system:
        paragraphs.append(str(result.by_count))
    answer(setup.plan.rules, facts, *paragraphs, as_json=as_json)
    if not run.complete:
        raise typer.Exit(INTERRUPTED)


def _setup(rules: str | None, plan: str | None, system: str | None, ace_side_count: bool) -> tuple["LabSetup", str]:
    """Return the set-up that the flags ask for, and its number of rounds."""
    from engine.house.lab.plan_file import read_settings

    table = rules_from(rules)
    if plan is None:
        flat = {"system": "flat", "others": 0}
        file = read_settings(flat if system is None else {"system": system, "ace_side_count": ace_side_count}, table)
        return file.solve(), file.draft["rounds"]
    data = read_file(typed_path(plan))
    with blaming(plan):
        file = read_settings(parse_file(data), None if rules is None else table)
        return file.solve(), file.draft["rounds"]


def _play(simulation: "Simulation", threads: int, show: Callable[[str], None]) -> "Tally":
    """Return the tally of the whole run, or of as much as was played before Ctrl+C."""
    tally, due = None, 0.0
    with suppress(KeyboardInterrupt), closing(simulation.tallies(threads)) as tallies:
        for tally in tallies:
            if time.monotonic() >= due:
                done = f"{tally.rounds / simulation.rounds:.0%} of {simulation.rounds:,} rounds"
                show(f"Played {done}. Ctrl+C prints the figures so far.")
                due = time.monotonic() + _PROGRESS_SECONDS
    if tally is None:
        raise KeyboardInterrupt
    return tally


def _in_words(plan: "Plan") -> str:
    from ui.words.lab.plans import counting

    others = f"with {counted(plan.others, 'other player')}" if plan.others else "alone"
    table = f"{plan.rules.penetration:.0%} dealt, {others}, minimum bet {dollars(plan.rules.min_bet * DOLLAR)}"
    if not plan.system:
        return f"Basic strategy, {dollars(plan.bet)} on {counted(plan.spots, 'spot')}, {table}"
    bets = f"bets from {dollars(plan.least_bet)} to {dollars(plan.top_bet)}"
    return f"{counting(plan)}, {counted(len(plan.deviations), 'deviation')}, {bets}, {table}"


def _cores() -> int:
    from engine.analysis.simulator.simulated import MAX_THREADS

    return min(os.cpu_count() or 1, MAX_THREADS)
