"""The report on one readiness test, and a player's progress over all of theirs. Style: `ready`."""

from collections.abc import Callable, Mapping
from functools import partial

from nicegui import ui

from engine.game.money import dollars
from engine.house.counting.reports import MOST_LOST, PASS_MARKS, REPORTS_KEPT, Report, Skill
from ui.kit.buttons import button
from ui.kit.elements import box, heading, link, paragraph, tagged
from ui.kit.plots import INK, axis, plot
from ui.words import counting as words
from ui.words.history import when
from ui.words.numbers import share

_SYMBOLS = ("circle", "rect", "triangle", "diamond")  # so that colour is not all that tells the lines apart


def report_panel(number: int, report: Report, now: float) -> None:
    """Add a test's verdict, its marks, what its errors cost, and what to drill next."""
    with box("panel report", tag="section", data_testid="report", data_verdict=report.verdict):
        ui.label(f"Test {number} · {when(report.at, now)}").classes("eyebrow")
        heading(words.VERDICTS[report.verdict], "report-verdict")
        paragraph(words.extent(report), "field-help")
        with box("marks"):
            for skill in PASS_MARKS:
                _mark(report, skill)
        paragraph(words.cost_an_hour(report), "report-cost", data_testid="error-cost")
        basis = f"At {report.pace:,} rounds an hour. To pass, errors may cost {MOST_LOST:.0%} of the win rate."
        paragraph(f"{basis} Betting too much at a good count adds risk, not cost.", "field-help")
        heading("What to drill next", level=3)
        with ui.row().props("data-testid=drill-next"):
            for name, path in (drill for skill in report.weak for drill in _drills(report, skill)):
                link(name, path, "button")
            if not report.weak:
                paragraph(words.nothing_to_drill(report))
        if report.errors:
            heading("Your costliest errors in each skill", level=3)
            with box("errors", tag="ul", data_testid="errors"):
                for error in report.errors:
                    with box(tag="li"):
                        tagged("span", words.error(error))
                        tagged("b", dollars(error.cost) if error.cost else "")


def _mark(report: Report, skill: Skill) -> None:
    marks, passed = report.marks[skill], report.passed(skill)
    with box("mark", data_testid=f"mark-{skill}", data_passed=passed if marks.asked else None):
        ui.label(words.SKILLS[skill]).classes("eyebrow")
        ui.label(f"{share(marks.right, marks.asked)} {'✓' if passed else '✗'}" if marks.asked else "–").classes(
            "figure"
        )
        ui.label(f"{marks.right} of {marks.asked} right" if marks.asked else "None came up").classes("field-help")
        ui.label(f"Pass mark {PASS_MARKS[skill]}%").classes("field-help")


def _drills(report: Report, skill: Skill) -> list[tuple[str, str]]:
    """Return the name and the path of each page that trains a skill."""
    if skill == "count":
        return [("Running count", "/train/running")]
    if skill == "plays":
        return [("Strategy drill", "/train/strategy")]
    if skill == "deviations":
        return [("Deviations", "/train/deviations")]
    ramp = ("Your ramp, with the coach", "/")
    return (
        [("Discard tray", "/train/tray"), ("True count", "/train/true-count"), ramp] if report.true_counts else [ramp]
    )


def past_tests(reports: Mapping[int, Report], now: float, on_choice: Callable[[int], object]) -> None:
    """Add a plot of each skill from test to test, and a list of the tests, newest first."""
    with box("panel", tag="section", data_testid="progress"):
        heading("Your progress")
        series = [
            {
                "name": name,
                "type": "line",
                "symbol": symbol,
                "symbolSize": 9,
                "connectNulls": True,
                "data": [_percent(report, skill) for report in reports.values()],
            }
            for (skill, name), symbol in zip(words.SKILLS.items(), _SYMBOLS, strict=True)
        ]
        options = {
            "legend": {"top": 0, "textStyle": {"color": INK}},
            "xAxis": axis("category", "Test", data=list(reports)),
            "yAxis": axis(max=100, scale=True, axisLabel={"formatter": "{value}%"}),
            "series": series,
        }
        plot("Accuracy in the count, bets, plays and deviations, test by test. Each report gives its figures.", options)
        with box("past-tests", tag="ul"):
            for number, report in reversed(list(reports.items())):
                with box(tag="li"), button("", partial(on_choice, number), data_testid="past-test"):
                    tagged("span", f"Test {number} · {words.VERDICTS[report.verdict]}")
                    facts = f"{when(report.at, now)} · errors {dollars(report.hourly_cost)} an hour"
                    tagged("span", facts, "field-help")
        paragraph(f"Your latest {REPORTS_KEPT} tests are kept.", "field-help")


def _percent(report: Report, skill: Skill) -> int | None:
    marks = report.marks[skill]
    return 100 * marks.right // marks.asked if marks.asked else None
