"""The form that starts a casino night."""

from collections.abc import Callable

from nicegui import binding, ui

from engine.game.money import DOLLAR
from engine.game.refusal import Refused, Stale
from engine.house.floor.host import Host
from engine.house.night.form import FINAL_SEATS, MAX_REBUYS, NightForm, read_minutes
from ui.kit.buttons import Attempt, button
from ui.kit.elements import box
from ui.kit.forms import InputField, Problem, SelectField, SwitchField
from ui.words import night

_REBUYS = {count: f"{count} each" if count else "None" for count in range(MAX_REBUYS + 1)}
_FINALS = {0: "None"} | {seats: f"Top {seats}" for seats in FINAL_SEATS}


@binding.bindable_dataclass
class _StartFormState:
    start: str = ""
    problem: str = ""


class StartForm(ui.element):
    """`title` returns the title as it is typed in the room's panel."""

    def __init__(self, host: Host, attempt: Attempt, title: Callable[[], str]) -> None:
        super().__init__()
        self.classes("night-form")
        self._host, self._title, self._shown = host, title, _StartFormState()
        with self:
            with box("fields"):
                self._play_fields()
            with box("fields"):
                self._final_fields()
            with box("fields"):
                self._raffle_fields()
            Problem().bind_text_from(self._shown, "problem")
            with ui.row():
                start = button("", lambda: attempt(self._start), "press primary", data_testid="start-night")
                start.bind_text_from(self._shown, "start")

    def read(self) -> None:
        try:
            ends = self._host.floor.house.now() + 60 * read_minutes(self._minutes.value)
        except Refused:
            self._shown.start = "Start the night"
        else:
            self._shown.start = f"Start the night, until {night.time_of_day(ends)}"

    def _play_fields(self) -> None:
        stack = str(self._host.floor.house.defaults.bankroll // DOLLAR)
        self._stack = _number("Stack", stack, "Dollars that everyone starts with.", "night-stack")
        self._rebuys = SelectField("Rebuys", _REBUYS, 0, help_="A new stack when broke.", data_testid="night-rebuys")
        self._minutes = _number("Minutes", "120", "Until the last hand.", "night-minutes")
        self._rounds = _number("Rounds to place", "1", "Guests who play fewer get no place.", "night-rounds")

    def _final_fields(self) -> None:
        help_ = "Equal stacks, and bets in turn."
        self._final = SelectField("Final table", _FINALS, 0, help_=help_, data_testid="night-final")
        self._hands = _number("Hands in the final", "5", "Counted down on the displays.", "night-hands")
        self._hands.bind_visibility_from(self._final, "value", bool)

    def _raffle_fields(self) -> None:
        self._raffle = SwitchField(
            "Raffle", False, help_="A ticket for playing, and more for chips.", data_testid="raffle"
        )
        self._chips = _number("Chips for a ticket", "500", "Dollars of score.", "raffle-chips")
        self._most = _number("Most tickets", "10", "For one guest.", "raffle-most")
        for field in (self._chips, self._most):
            field.bind_visibility_from(self._raffle, "value")

    def _start(self) -> None:
        form = NightForm(
            stack=self._stack.value,
            rebuys=self._rebuys.value,
            minutes=self._minutes.value,
            title=self._title(),
            least_rounds=self._rounds.value,
            final_seats=self._final.value,
            final_hands=self._hands.value,
            raffle=self._raffle.value,
            chips_a_ticket=self._chips.value,
            most_tickets=self._most.value,
        )
        self._shown.problem = ""
        try:
            self._host.start_night(form)
        except Stale:
            pass
        except Refused as refusal:
            self._shown.problem = str(refusal)


def _number(label: str, value: str, help_: str, testid: str) -> InputField:
    return InputField(label, value, help_=help_, data_testid=testid, inputmode="numeric")
