"""The host's panel for a casino night: starting it, what it waits for, and taking it to its end."""

from collections.abc import Callable
from functools import partial

from nicegui import binding, ui

from engine.house.floor.host import Host
from engine.house.night import raffle
from engine.house.night.terms import Night, Stage
from ui.felt import seats
from ui.kit.buttons import Attempt, Press, button
from ui.kit.dialog import confirm
from ui.kit.elements import heading, paragraph, set_attributes
from ui.kit.forms import SwitchField
from ui.kit.refreshing import Refreshing
from ui.pages.host.night_form import StartForm
from ui.pages.host.results import csv_button
from ui.words import night

_EXTRA_MINUTES = 10
_SECOND_BROWSER = "A second browser is a second guest, with a stack and tickets of its own."
_DOOR_HELP = f"{_SECOND_BROWSER} Close the door once everyone is in: they can still leave and sit down again."


@binding.bindable_dataclass
class _NightPanelState:
    stage: Stage | None = None
    status: str = ""
    terms: str = ""
    next_prize: int | None = None
    door_closed: bool = False


class NightPanel(ui.element):
    def __init__(self, host: Host, attempt: Attempt, title: Callable[[], str]) -> None:
        super().__init__("section")
        set_attributes(self.classes("panel"), aria_label="Casino night")
        self._host, self._floor, self._attempt = host, host.floor, attempt
        self._shown = shown = _NightPanelState()
        with self:
            heading("Casino night")
            paragraph("", "night-status", data_testid="night-status").bind_text_from(shown, "status")
            self._form = StartForm(host, attempt, title).bind_visibility_from(shown, "stage", lambda stage: not stage)
            Refreshing("row-of", shown, "stage", self._buttons).bind_visibility_from(shown, "stage", bool)
            door = SwitchField("Close the door to new names", False, self._set_door, _DOOR_HELP, data_testid="door")
            door.bind_value_from(shown, "door_closed").bind_visibility_from(shown, "stage", value="playing")
            paragraph("", "field-help").bind_text_from(shown, "terms")

    def read(self) -> None:
        tonight, shown = self._floor.night, self._shown
        self._form.read()
        ranked = self._floor.standings() if tonight and tonight.stage == "podium" else []
        shown.next_prize = raffle.next_prize(ranked) if raffle.entrants(ranked) else None
        shown.door_closed = bool(tonight and tonight.door_closed)
        shown.stage, shown.status = self._floor.nights.stage, self._status(tonight)
        shown.terms = f"{night.terms(tonight)}. {night.TIES}" if tonight else night.TIES

    def _status(self, tonight: Night | None) -> str:
        floor = self._floor
        if not tonight:
            return f"Equal stacks, live standings across the tables, and a podium at the end.\n{_SECOND_BROWSER}"
        if tonight.stage == "playing":
            ends = night.time_of_day(floor.house.now() + floor.nights.seconds_left)
            return f"{night.time_left(floor)}: the last hand is called at {ends}."
        if tonight.stage == "podium":
            drawn = [f"Raffle prize {row.prize}: {row.name}" for row in raffle.winners(floor.standings())]
            return "\n".join(["The night is over: the podium is up.", *drawn])
        if tonight.stage == "last-hand":
            now = "The last hand has been called."
        elif floor.final.begun:
            now = f"The final table has {night.time_left(floor)}. {night.FINAL_SCORING}"
        else:
            now = "The final table begins in a moment, at table 1."
        return "\n".join([now, *night.holdups(self._host.holdups(), seats.names(floor))])

    def _buttons(self, stage: Stage | None) -> None:
        host, attempt, tonight = self._host, self._attempt, self._floor.night
        if not stage or not tonight:
            return
        if stage == "playing":
            button("Call the last hand now", self._confirm_call, "press", data_testid="last-hand")
        if stage in ("last-hand", "final"):
            button("End play now", partial(self._confirm_end, stage), "press", data_testid="end-now")
        if stage in ("playing", "last-hand"):
            extend = partial(attempt, partial(host.extend, _EXTRA_MINUTES))
            button(f"Add {_EXTRA_MINUTES} minutes", extend, "press", data_testid="extend")
        if stage == "podium":
            draw = Press("", lambda prize: attempt(partial(host.draw_raffle, prize)), "primary", data_testid="draw")
            draw.bind_text_from(self._shown, "next_prize", lambda prize: f"Draw raffle prize {prize}")
            draw.bind_offer_from(self._shown, "next_prize", lambda prize: prize)
            draw.bind_visibility_from(self._shown, "next_prize", bool)
            button("Back to open play", self._close, "press", data_testid="close-night")
        csv_button(host, tonight, "Standings as CSV")

    def _set_door(self, closed: bool) -> None:
        self._attempt(partial(self._host.set_door, closed=closed))

    def _confirm_call(self) -> None:
        has_final = self._floor.night and self._floor.night.final
        note = f"Every table plays one more round, and the {'final table begins' if has_final else 'podium goes up'}."
        confirm("Call the last hand?", note, "Call it", partial(self._attempt, self._host.call_last_hand))

    def _confirm_end(self, stage: Stage) -> None:
        note = "Hands in play stand and are paid, and bets that wait for a deal go back."
        confirm("End play now?", note, "End it", partial(self._attempt, partial(self._host.end_now, stage)))

    def _close(self) -> None:
        close = partial(self._attempt, self._host.close_night)
        if self._shown.next_prize == 1:
            confirm("Skip the raffle?", "No prize has been drawn, and none can be after this.", "Skip it", close)
        else:
            close()
