"""The host's panels for tonight's full standings, and for past nights."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import binding, ui

from engine.game.events import PlayerId
from engine.game.money import dollars
from engine.house.floor.host import Host
from engine.house.night.results import StandingsRow, as_csv
from engine.house.night.terms import Night
from ui.kit.buttons import Attempt, Press, button
from ui.kit.elements import box, heading, person
from ui.kit.refreshing import Refreshing
from ui.pages.host.guests import ask_for_name, confirm_rebuy, confirm_strike
from ui.words import night
from ui.words.numbers import counted
from ui.words.room import joined

_ROWS_AT_FIRST = 50


@binding.bindable_dataclass
class _ResultsState:
    on: bool = False
    cut_short: bool = False
    struck: Sequence[tuple[PlayerId, str]] = ()  # who can still be let back in, each with their name
    past: Sequence[Night] = ()


@binding.bindable_dataclass
class _StandingsLine:
    standing: StandingsRow
    may_give: bool = False


class ResultsPanels:
    def __init__(self, host: Host, attempt: Attempt) -> None:
        self._host, self._floor, self._attempt = host, host.floor, attempt
        self._shown = shown = _ResultsState()
        self._lines: list[tuple[ui.element, _StandingsLine]] = []
        self._most: int | None = _ROWS_AT_FIRST
        self._past_as_of: object = None
        with box("panel", tag="section", aria_label="Standings").bind_visibility_from(shown, "on"):
            heading("Standings")
            self._list = box("results", role="list", data_testid="standings")
            button("Show everyone", partial(attempt, self._show_all)).bind_visibility_from(shown, "cut_short")
            Refreshing("results", shown, "struck", self._list_struck)
        with box("panel", tag="section", aria_label="Past nights").bind_visibility_from(shown, "past", bool):
            heading("Past nights")
            Refreshing("past-nights", shown, "past", self._list_past)

    def read(self) -> None:
        floor, shown = self._floor, self._shown
        ranked = floor.standings() if floor.night else []
        listed = ranked[: self._most]
        struck = floor.night.struck if floor.night and floor.night.stage in ("playing", "last-hand") else ()
        shown.struck = [(player, name) for player in struck if (name := floor.guests.name(player))]
        shown.on, shown.cut_short = bool(ranked or shown.struck), len(listed) < len(ranked)
        while len(self._lines) > len(listed):
            self._lines.pop()[0].delete()
        for standing in listed[len(self._lines) :]:
            self._add(standing)
        for (_, line), standing in zip(self._lines, listed, strict=True):
            line.standing, line.may_give = standing, bool(standing.player and self._host.may_give(standing.player))
        if (as_of := (floor.nights.next_scope, floor.nights.stage)) != self._past_as_of:
            self._past_as_of = as_of
            shown.past = [each for each in floor.nights.finished() if each.stage == "closed"]

    def _show_all(self) -> None:
        self._most = None

    def _add(self, standing: StandingsRow) -> None:
        line, host, attempt = _StandingsLine(standing), self._host, self._attempt

        def action(label: str, ask: Callable[[PlayerId], None]) -> Press:
            """Add a button for the guest whom the line showed when it was pressed. Lines change guests as scores do."""
            press = Press(label, ask, "quiet", data_testid=f"line-{label.lower()}")
            return press.bind_offer_from(line, "standing", lambda row: row.player)

        def cell(classes: str, words: Callable[[StandingsRow], str]) -> None:
            ui.label().classes(classes).bind_text_from(line, "standing", words)

        with self._list, box("result line", role="listitem") as row:
            cell("result-rank", lambda row: str(row.rank or "–"))
            with box("field-words"):
                person(classes="field-name").bind_text_from(line, "standing", lambda row: row.name)
                cell("field-help", _detail)
            cell("result-score", lambda row: dollars(row.deciding_score))
            with box("guest-actions").bind_visibility_from(line, "standing", lambda row: row.player is not None):
                action("Rebuy", partial(confirm_rebuy, host, attempt=attempt)).bind_visibility_from(line, "may_give")
                action("Rename", partial(ask_for_name, host))
                action("Strike", partial(confirm_strike, host, attempt=attempt))
        self._lines.append((row, line))

    def _list_struck(self, struck: Sequence[tuple[PlayerId, str]]) -> None:
        for player, name in struck:
            with box("result", data_testid="struck"):
                with box("field-words"):
                    person(name, "field-name")
                    ui.label("Struck from the night").classes("field-help")
                button("Rename", partial(ask_for_name, self._host, player), "quiet")
                button("Let back in", partial(self._attempt, partial(self._host.reinstate, player)), "quiet")

    def _list_past(self, nights: Sequence[Night]) -> None:
        for each in nights:
            ranked = self._host.results(each)
            winners = [f"{row.rank}. {row.name}" for row in ranked[:3] if row.rank]
            with box("result", data_testid="past-night"):
                with box("field-words"):
                    ui.label(night.called(each)).classes("field-name")
                    ui.label(joined(*winners, counted(len(ranked), "guest"))).classes("field-help")
                csv_button(self._host, each, "CSV")


def csv_button(host: Host, of: Night, label: str) -> None:
    """Add a button that downloads a night's standings as they are when it is pressed."""

    def send() -> None:
        ui.download.content(as_csv(host.results(of)), "standings.csv", "text/csv")

    button(label, send, data_testid="standings-csv")


def _detail(row: StandingsRow) -> str:
    return joined(
        counted(row.rounds, "round"),
        counted(row.rebuys, "rebuy") if row.rebuys else "",
        "" if row.final_score is None else f"finalist, with {dollars(row.score)}",
        counted(row.tickets, "ticket") if row.tickets else "",
        f"raffle prize {row.prize}" if row.prize else "",
    )
