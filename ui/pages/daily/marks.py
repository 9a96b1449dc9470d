"""Marks for a try's hands, and for the days that a player has finished."""

import calendar
from datetime import date, timedelta

from nicegui import ui

from engine.house.training.daily import DailyRecord, DailyTry
from engine.house.training.daily_hands import HANDS, STAGE_LENGTH
from ui.kit.buttons import button
from ui.kit.elements import box, heading, link, set_attributes, tagged
from ui.words import daily as words

_WEEK = 7
_SIGNS = {"right": "✓", "wrong": "✗"}


class Pips(ui.element):
    """A mark for each hand, stage by stage: right, wrong, in turn or still to come."""

    def __init__(self, classes: str = "") -> None:
        super().__init__()
        self._pips: list[ui.label] = []
        with set_attributes(self.classes(f"pips {classes}"), role="img"):
            for _ in range(HANDS // STAGE_LENGTH):
                with box("pips-stage"):
                    self._pips += [ui.label().classes("pip") for _ in range(STAGE_LENGTH)]

    def draw(self, tried: DailyTry) -> None:
        states = [*("wrong" if answer.cost else "right" for answer in tried.answers), "now", *["later"] * HANDS]
        for pip, state in zip(self._pips, states, strict=False):
            set_attributes(pip, data_state=state).set_text(_SIGNS.get(state, ""))
        set_attributes(self, aria_label=f"{len(tried.answers)} of {HANDS} answered, {tried.score.right} right")


def week(record: DailyRecord) -> None:
    """Add today and the six days before it."""
    days = [record.today - timedelta(back) for back in reversed(range(_WEEK))]
    with box("days"):
        for day in days:
            tagged("span", f"{day:%a}", "weekday", aria_hidden="true")
        for day in days:
            _day(record, day)


class Calendar(ui.element):
    """A month of a player's days. It turns back as far as their first."""

    def __init__(self, record: DailyRecord, day: date) -> None:
        super().__init__()
        self._record = record
        set_attributes(self.classes("calendar"), data_testid="calendar")._turn_to(day)

    def _turn_to(self, day: date) -> None:
        record, first = self._record, day.replace(day=1)
        blank, length = calendar.monthrange(first.year, first.month)
        before, after = first - timedelta(1), first + timedelta(length)
        with self.clear():
            with box("month"):
                earlier = button("←", lambda: self._turn_to(before), "quiet", aria_label="Earlier month")
                heading(f"{first:%B %Y}", level=3)
                later = button("→", lambda: self._turn_to(after), "quiet", aria_label="Later month")
            with box("days"):
                for name in calendar.day_abbr:
                    tagged("span", name, "weekday", aria_hidden="true")
                for _ in range(blank):
                    box()
                for number in range(length):
                    _day(record, first + timedelta(number))
        earlier.set_enabled(min(record.scores, default=first) < first)
        later.set_enabled(after <= record.today)


def _day(record: DailyRecord, day: date) -> None:
    """Add one day. A finished one is a chip that leads to its result."""
    today = "date" if day == record.today else None
    if score := record.scores.get(day):
        told = f"{words.long_date(day)}: {words.score_line(score)}"
        chip = link(str(day.day), f"/daily?day={day}", "day", aria_label=told, title=told, aria_current=today)
        set_attributes(chip, data_testid="day", data_perfect=not score.cost or None)
    else:
        tagged("span", str(day.day), "day", aria_current=today)
