"""Dialogs that cover the controls until they are answered: a count check, and the end of a test. Style: `count`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from engine.game.refusal import Refused, Stale
from engine.house.readiness.count_watch import Check, CountWatch
from engine.house.readiness.seat import CounterSeat, EndedTest
from ui.console.keypad import Keypad
from ui.kit.buttons import button
from ui.kit.elements import box, heading, link, paragraph
from ui.kit.forms import Problem
from ui.kit.refreshing import Refreshing
from ui.words import counting as words

_ASK, _ASK_ACES = "What is the running count?", "How many aces have you seen?"


def check_sheet(count: CountWatch) -> None:
    _sheet("Count check", count, "check", partial(_build_check, count))


def ending_sheet(seat: CounterSeat) -> None:
    _sheet("The test is over", seat, "ending", partial(_build_ending, seat))


def _sheet(name: str, source: object, attribute: str, build: Callable[[Any], None]) -> None:
    """Add a dialog that is open while a property has a value. A press beside it does not close it."""
    with ui.dialog().props("persistent no-shake transition-duration=0").classes("over-controls") as dialog:
        Refreshing("dialog count-check", source, attribute, lambda value: build(value) if value else None)
    dialog.props["aria-label"] = name
    dialog.bind_value_from(source, attribute, bool)


def _build_check(count: CountWatch, check: Check) -> None:
    def answer(seq: int, said: float | None) -> None:
        try:
            count.answer(seq, said)
        except Stale:
            pass
        except Refused as refusal:
            problem.set_text(str(refusal))

    with box("dialog-head"):
        heading(_ASK_ACES if check.aces else _ASK)
        if not check.verdict:
            button("Lost it", partial(answer, check.seq, None), "quiet", data_testid="lost-count")
    with box("dialog-body"):
        problem = Problem()
        if check.verdict:
            paragraph(words.check_verdict(check.verdict), role="alert", data_testid="check-verdict")
        else:
            Keypad(answer, check.halves, signs=not check.aces).offer(check.seq)
    if check.verdict:
        with box("dialog-foot"):
            ui.label(f"{check.verdict.right} of {check.verdict.checks} right").classes("field-help")
            button("Play on", count.play_on, "primary", "Space", data_testid="play-on")


def _build_ending(seat: CounterSeat, ending: EndedTest) -> None:
    report = ending.report
    with box("dialog-head"):
        heading(f"The test is over. {words.VERDICTS[report.verdict]}." if report else "The test is over")
    with box("dialog-body"):
        news = words.cost_an_hour(report) if report else ending.problem or "Marking it…"
        paragraph(news, role="alert", data_testid="test-news")
    with box("dialog-foot"):
        button("Play on", seat.play_on, data_testid="play-on")
        link("See the report", "/train/ready", "button primary", data_testid="see-report")
