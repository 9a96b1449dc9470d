"""The controls of a rung of the ladder. One set shows at a time, and each press names the turn that it was made in."""

from collections.abc import Callable, Sequence

from nicegui import ui

from engine.analysis.counting.ladder import RungQuestion, Syllabus
from engine.analysis.counting.systems import signed
from ui.console.actions import ActionButtons, Moves
from ui.console.keypad import Keypad
from ui.kit.buttons import Press
from ui.kit.elements import box, set_attributes

_KEYS = "ASDFGHJKL;"  # enough for a different tag on each of the ten card values


class Controls:
    """`on_press` gets the turn, and the label, action or signed count that was chosen."""

    def __init__(self, syllabus: Syllabus, on_press: Callable[[int, str], object]) -> None:
        self._rules, self._on_press = syllabus.rules, on_press
        self._actions = ActionButtons(on_press)
        self._keypad = Keypad(lambda turn, count: on_press(turn, signed(count)), syllabus.system.has_halves)
        self._row = box("options")
        self._options: dict[str, Press] = {}
        self._next = Press("", lambda turn: on_press(turn, ""), "primary wide", "Space", data_testid="next")
        self.withdraw()

    def withdraw(self) -> None:
        for controls in (self._actions, self._keypad, self._row, self._next):
            controls.set_visibility(False)

    def offer_answers(self, turn: int, question: RungQuestion) -> None:
        if question.options:
            self.offer_options(turn, question.options)
            set_attributes(self._row, data_quick=True)  # card values are called as fast as they come
        elif question.offered:
            self._show_only(self._actions)
            self._actions.moves = Moves(self._rules, question.offered, turn)
        else:
            self._show_only(self._keypad)
            self._keypad.offer(turn)

    def offer_options(self, turn: int, labels: Sequence[str]) -> None:
        self._show_only(set_attributes(self._row, data_quick=None))
        if list(labels) != list(self._options):  # buttons that stay the same are kept, so that no tap falls between
            with self._row.clear():
                self._options = {label: self._option(label, key) for label, key in zip(labels, _KEYS, strict=False)}
        for option in self._options.values():
            option.offer(turn)

    def offer_next(self, turn: int, label: str) -> None:
        self._show_only(self._next)
        self._next.set_text(label)
        self._next.offer(turn)

    def _show_only(self, wanted: ui.element) -> None:
        for controls in (self._actions, self._keypad, self._row, self._next):
            controls.set_visibility(controls is wanted)

    def _option(self, label: str, key: str) -> Press:
        return Press(label, lambda turn: self._on_press(turn, label), "", key, data_testid="option")
