"""A lab run in words and figures, for the screen and for a spreadsheet."""

import csv
import dataclasses
import io
import math
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from engine.analysis.counting.systems import signed
from engine.analysis.simulator.outlook import Outlook
from engine.game.money import DOLLAR, dollars
from engine.game.rules import Rules
from engine.house.workers.lab import SEED, Report
from ui.console.counting import ROUNDINGS
from ui.words import rulebook
from ui.words.rulebook import FIELDS


def money(cents: float, *, sign: bool = False) -> str:
    """To the cent while it is small, and then to the dollar.

    >>> money(1234.4, sign=True), money(-123456), money(-0.2, sign=True)
    ('+$12.34', '−$1,235', '$0')
    """
    return dollars(round(cents) if abs(cents) < 100 * DOLLAR else round(cents / DOLLAR) * DOLLAR, signed=sign)


def percent(share: float, places: int = 2) -> str:
    """
    >>> percent(0.0123), percent(-0.0123), percent(-0.00001)
    ('+1.23%', '−1.23%', '0.00%')
    """
    size = f"{abs(share):.{places}%}"
    return size if not size.strip("0.%") else f"{'−' if share < 0 else '+'}{size}"


def _risk(chance: float) -> str:
    return "Under 0.01%" if chance < 0.0001 else f"{chance:.{2 if chance < 0.01 else 1}%}"


def _ruin(o: Outlook) -> tuple[str, str]:
    low, high = _risk(o.risk_of_ruin(o.margin)), _risk(o.risk_of_ruin(-o.margin))
    if o.risk_of_ruin() == 1:
        return "Certain", "in the long run"
    return _risk(o.risk_of_ruin()), f"of {dollars(o.bankroll)}" if low == high else f"{low} to {high}".lower()


class Figure(NamedTuple):
    name: str
    meaning: str
    written: Callable[[Outlook], tuple[str, str]]  # the figure, and a line to go under it


FIGURES = {
    "hourly": Figure(
        "Hourly result",
        "What an average hour brings, with its 95% margin.",
        lambda o: (money(o.hourly, sign=True), f"± {money(o.margin * o.pace)}"),
    ),
    "win-rate": Figure(
        "Win rate",
        "Your edge on the money you bet, with its 95% confidence interval.",
        lambda o: (
            percent(o.advantage),
            " to ".join(percent(o.advantage + way * o.margin / (o.wagered or 1)) for way in (-1, 1)),
        ),
    ),
    "deviation": Figure(
        "Standard deviation",
        "Two hours in three end within this much of the average.",
        lambda o: (money(o.hourly_deviation), f"{money(o.tally.deviation)} a round"),
    ),
    "ruin": Figure("Risk of ruin", "The chance of ever losing the whole bankroll, if your bets never change.", _ruin),
    "n0": Figure(
        "N0",
        "Rounds until your expected win equals one standard deviation. Lower is better.",
        lambda o: (f"{float(f'{o.n0:.3g}'):,.0f}", f"{o.n0 / o.pace:,.0f} hours") if o.n0 else ("Never", "no edge"),
    ),
    "score": Figure(
        "SCORE",
        "The win in 100 rounds with these bets scaled to suit $10,000. It ranks any two games.",
        lambda o: (money(o.score), "") if o.score else ("None", "no edge"),
    ),
    "average-bet": Figure(
        "Average bet",
        "Before doubles, splits and insurance.",
        lambda o: (money(o.wagered / (o.share_played or 1)), f"in {o.share_played:.0%} of rounds"),
    ),
}


def verdict(reports: Mapping[str, Report]) -> str:
    """One sentence on the run, or on the difference between two."""
    if len(reports) == 1:
        (o,) = (report.outlook for report in reports.values())
        if not o.wagered:
            return "The count never rose high enough for you to bet."
        if abs(o.tally.mean) <= o.margin:
            return "This plan is too close to breaking even to call."
        return f"This plan {'wins' if o.hourly > 0 else 'loses'} about {money(abs(o.hourly))} an hour."
    (worse, low), (better, high) = sorted(((n, r.outlook) for n, r in reports.items()), key=lambda pair: pair[1].hourly)
    gap, margin = high.hourly - low.hourly, math.hypot(high.margin * high.pace, low.margin * low.pace)
    if gap <= margin:
        return "Their hourly results are too close to call."
    return f"{better} beats {worse} by about {money(gap)} an hour."


def description(report: Report, other: Rules) -> str:
    """The set-up in a line, with every rule that differs from `other`."""
    plan, setup = report.outlook.plan, report.setup
    parts = [rulebook.summary(plan.rules)]
    for name, (label, _, options) in FIELDS.items():
        value = getattr(plan.rules, name)
        if value != getattr(other, name) and name not in ("decks", "min_bet", "max_bet"):
            said = f"{value * 100:g}%" if name == "penetration" else options.get(value, "yes" if value else "no")
            parts.append(f"{label}: {said}".lower())
    parts.append(f"{plan.others} other player{'s' * (plan.others > 1)}" if plan.others else "alone")
    if plan.system:
        rounded = f", rounded {ROUNDINGS[plan.rounding].lower()}" if plan.system.balanced else ""
        parts += [plan.system.name + rounded, f"{len(plan.deviations) or 'no'} deviations"]
    steps = (f"{dollars(step.bet)} at {signed(step.at)}" for step in plan.ramp)
    parts.append(", ".join((f"bets {dollars(plan.bet)}", *steps)))
    if plan.sit_out_below is not None:
        parts.append(f"out below {signed(plan.sit_out_below)}")
    return " · ".join((*parts, f"{dollars(setup.bankroll)} bankroll", f"{setup.pace} rounds an hour"))


def spreadsheet(reports: Mapping[str, Report]) -> str:
    """A column for each set-up. Money is in dollars, and nothing in it was typed by a person."""
    columns = [{(name, count): value for name, count, value in _cells(report)} for report in reports.values()]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("figure", "count", *reports))
    rows = {row for column in columns for row in column}
    names = list(dict.fromkeys(name for column in columns for name, _ in column))
    for row in sorted(rows, key=lambda row: (names.index(row[0]), row[1] or 0)):
        values = (column.get(row) for column in columns)
        writer.writerow((*row, *(f"{value:.10g}" if isinstance(value, float) else value for value in values)))
    return text.getvalue()


def _cells(report: Report) -> Iterator[tuple[str, int | None, object]]:
    o, plan = report.outlook, report.outlook.plan
    cents = {
        "bankroll": o.bankroll,
        "win_per_round": o.tally.mean,
        "win_per_round_95_margin": o.margin,
        "standard_deviation_per_round": o.tally.deviation,
        "win_per_hour": o.hourly,
        "standard_deviation_per_hour": o.hourly_deviation,
        "wagered_per_round": o.wagered,
        "score": o.score,
    }
    single = {
        **dataclasses.asdict(plan.rules),
        "blackjack_pays": plan.rules.blackjack_pays.replace(":", " to "),  # or a spreadsheet reads a time,
        "double_on": plan.rules.double_on.replace("-", " to "),  # and a date
        "other_players": plan.others,
        "system": plan.system.name if plan.system else "none",
        "rounding": plan.rounding,
        "deviations": len(plan.deviations),
        "rounds_per_hour": o.pace,
        "rounds": o.tally.rounds,
        "seed": SEED,
        **{name: value and value / DOLLAR for name, value in cents.items()},
        "win_rate": o.advantage,
        "risk_of_ruin": o.risk_of_ruin(),
        "n0": o.n0,
    }
    yield from ((name, None, value) for name, value in single.items())
    for each in o.by_count:
        yield "bet", each.at, plan.bet_at(each.at) // DOLLAR
        yield "frequency", each.at, each.share
        yield "advantage", each.at, each.advantage
