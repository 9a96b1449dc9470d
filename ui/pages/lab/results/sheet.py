"""A lab run's figures as a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Mapping

from engine.game.money import DOLLAR
from engine.house.lab.result import RunResult
from engine.house.workers.lab import SEED
from ui.words import rulebook


def spreadsheet(results: Mapping[str, RunResult]) -> str:
    """Return a CSV with a column for each set-up. Money is in dollars, and no text in it was typed by a person."""
    columns = [{(name, count): value for name, count, value in _cells(result)} for result in results.values()]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("figure", "count", *results))
    rows = {row for column in columns for row in column}
    names = list(dict.fromkeys(name for column in columns for name, _ in column))
    for row in sorted(rows, key=lambda row: (names.index(row[0]), row[1] or 0)):
        values = (column.get(row) for column in columns)
        writer.writerow((*row, *(f"{value:.10g}" if isinstance(value, float) else value for value in values)))
    return text.getvalue()


def _cells(result: RunResult) -> Iterator[tuple[str, int | None, object]]:
    plan = result.setup.plan
    yield from ((name, None, value) for name, value in _single_figures(result).items())
    for each in result.outlook.by_count:
        yield "bet", each.at, plan.bet_at(each.at) // DOLLAR
        yield "frequency", each.at, each.share
        yield "advantage", each.at, each.advantage
        yield "spots", each.at, plan.spots_at(each.at)


def _single_figures(result: RunResult) -> dict[str, object]:
    outlook, setup, plan = result.outlook, result.setup, result.setup.plan
    cents = {
        "bankroll": plan.bankroll,
        "win_per_round": outlook.walk.mean,
        "win_per_round_95_margin": outlook.margin,
        "standard_deviation_per_round": outlook.walk.deviation,
        "win_per_hour": outlook.hourly,
        "standard_deviation_per_hour": outlook.hourly_deviation,
        "wagered_per_round": outlook.wagered,
        "score": outlook.score,
        "bankroll_needed": result.bankroll_needed,
        "trip_money": setup.trip_money,
    }
    return {
        **rulebook.as_cells(plan.rules),
        "other_players": plan.others,
        "system": plan.system.name if plan.system else "none",
        "rounding": plan.rounding,
        "deck_estimate": plan.deck_estimate,
        "ace_side_count": plan.ace_side_count,
        "deviations": len(plan.deviations),
        "rounds_per_hour": plan.pace,
        "rounds": result.tally.rounds,
        "seed": SEED,
        **{name: value and value / DOLLAR for name, value in cents.items()},
        "win_rate": outlook.advantage,
        "risk_of_ruin": outlook.risk_of_ruin(),
        "n0": outlook.n0,
        "flat_bet_edge": result.flat_edge,
        "risk_accepted": setup.risk,
        "trip_hours": setup.trip_hours,
        "trip_risk": result.trip_risk,
        "leave_below": plan.leave_below,
    }
