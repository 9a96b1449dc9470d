"""A player's plan editor as bindable properties, and the fields that bind to its draft."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from nicegui import binding, ui

from engine.game.refusal import Refused
from engine.house.lab.draft import OFF, ON, Draft
from engine.house.lab.editor import PlanEditor
from engine.house.lab.view import LabView
from engine.house.signals import Signal
from ui.kit.buttons import button
from ui.kit.following import while_open
from ui.kit.forms import InputField, Problem, SelectField, SwitchField


class BoundEditor:
    """Follows a plan editor for one page. A refusal is shown at the place that was pressed, until the draft changes."""

    if TYPE_CHECKING:
        view: LabView
        draft: Draft
        refusals: Mapping[str, str]
        leaving: bool
    else:
        view = binding.BindableProperty()
        draft = binding.BindableProperty(on_change=lambda self, _: setattr(self, "refusals", {}))
        refusals = binding.BindableProperty()
        leaving = binding.BindableProperty()  # for the table, as soon as the solver has given the deviations

    def __init__(self, editor: PlanEditor) -> None:
        self.editor, self.refusals, self.leaving = editor, {}, False
        self.on_run = Signal[[]]()
        client = ui.context.client
        while_open(editor.attend(lambda: client.has_socket_connection))
        while_open(editor.on_view.subscribe(self._show))
        self._show(editor.view)

    def _show(self, view: LabView) -> None:
        self.view, self.draft = view, view.draft

    @contextmanager
    def attempt(self, place: str) -> Iterator[None]:
        """Show at `place` any refusal that the block raises."""
        self.refusals = {}
        try:
            yield
        except Refused as refusal:
            self.refusals = {place: str(refusal)}

    def edit(self, draft: Draft) -> None:
        """Change the set-up. A refusal is shown in the bar that is always in sight."""
        with self.attempt("run"):
            self.editor.edit(draft)

    def button(
        self, label: str, place: str, request: Callable[[], object], classes: str = "", **attributes: Any
    ) -> ui.button:
        """Return a button whose refusals are shown at `place`."""
        return button(label, partial(self.request, place, request), classes, **attributes)

    def request(self, place: str, request: Callable[[], object]) -> None:
        with self.attempt(place):
            request()

    def problem(self, place: str) -> Problem:
        """Return the line that shows the refusals of a place."""
        line = Problem(data_testid=f"{place}-problem")
        return line.bind_text_from(self, "refusals", lambda refusals: refusals.get(place, ""))

    def entry(self, name: str, label: str, help_: str = "", **options: Any) -> InputField:
        """Return a text box bound to a field of the draft, whose name is also its test id. Enter runs the plan."""
        options.setdefault("on_enter", self.on_run.send)
        entry = InputField(label, "", self._typist(name), help_, data_testid=name, **options)
        return entry.bind_value_from(self, "draft", lambda draft: draft[name])

    def choice(self, name: str, label: str, options: Mapping[Any, str], help_: str = "") -> SelectField:
        """Return a list bound to a field of the draft, whose name is also its test id."""
        words = {str(value): text for value, text in options.items()}
        choice = SelectField(label, words, self.draft[name], self._typist(name), help_, data_testid=name)
        return choice.bind_value_from(self, "draft", lambda draft: draft[name])

    def switch(self, name: str, label: str, help_: str = "") -> SwitchField:
        """Return a switch bound to a field of the draft, whose name is also its test id."""
        switch = SwitchField(label, False, lambda on: self._typist(name)(ON if on else OFF), help_, data_testid=name)
        return switch.bind_value_from(self, "draft", lambda draft: draft[name] == ON)

    def fold(self, title: str, testid: str, names: Iterable[str]) -> ui.expansion:
        """Return a fold for these fields of the draft. It starts open if the player has changed one of them."""
        usual = Draft(self.draft.rules)
        changed = any(self.draft[name] != usual[name] for name in names)
        return ui.expansion(title, value=changed).props(f"data-testid={testid}")

    def _typist(self, name: str) -> Callable[[str], None]:
        return lambda text: self.edit(self.editor.draft.typing(name, text))
