"""Choosing rules: a preset or any field, each explained in a line, with the house edge moving as they change."""

from collections.abc import Callable
from typing import Any

from nicegui import background_tasks

from engine.game.refusal import Refused
from engine.game.rules import PRESETS, Rules
from engine.house.rules_file import make_rules
from engine.house.workers.jobs import Jobs
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.forms import Choice, Entry, Problem, Switch
from ui.kit.node import Node
from ui.words.rulebook import FIELDS, PRESET_NAMES, edge_words, preset_of

_DEPTHS = (0, 0.25, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9)


def edge_of(rules: Rules) -> float:
    """For a worker thread."""
    from engine.analysis import house_edge

    return house_edge(rules)


class RulesDialog(Dialog):
    """`on_save` may raise `Refused`, which is shown and leaves the dialog open."""

    def __init__(self, jobs: Jobs, rules: Rules, on_save: Callable[[Rules], object], note: str = "") -> None:
        super().__init__("Table rules", "wide")
        self._jobs, self._on_save = jobs, on_save
        self._rules: Rules | None = None
        self._pricing = False
        self._fields: dict[str, Choice[Any] | Switch | Entry] = {}
        with self.body:
            presets = {**PRESET_NAMES, "": "House rules"}
            self._preset = Choice("Preset", presets, "", self._use_preset, note, data_testid="preset")
            with Node("fields"):
                for name in FIELDS:
                    self._fields[name] = self._field(name, getattr(rules, name))
        with self.foot:
            self._problem = Problem()
            with Node("edge", role="status"):
                self._edge = Node("edge-figure", "", data_testid="house-edge")
                Node("field-help", "Fresh shoe, perfect play")
            button("Use these rules", self._save, "primary", data_testid="save-rules")
        self._changed()

    def _field(self, name: str, value: Any) -> Choice[Any] | Switch | Entry:
        label, help_, options = FIELDS[name]
        if name == "penetration":
            options = {
                float(depth): f"{depth * 100:g}%" if depth else "One round" for depth in sorted({*_DEPTHS, value})
            }
        if options:
            return Choice(label, options, value, self._changed, help_, data_testid=name)
        if isinstance(value, bool):
            return Switch(label, value, self._changed, help_, data_testid=name)
        return Entry(label, str(value), self._changed, help_, data_testid=name, inputmode="numeric")

    def _use_preset(self, preset: str) -> None:
        for name, field in self._fields.items():
            if preset and not isinstance(field, Entry):
                field.set(getattr(PRESETS[preset], name))
        self._changed()

    def _changed(self, _: object = None) -> None:
        try:
            self._rules = make_rules({name: field.value for name, field in self._fields.items()})
        except Refused as refusal:
            self._rules = None
            name, _, reason = str(refusal).partition(": ")
            self._problem.set_text(f"{FIELDS[name][0]}: {reason}" if name in FIELDS else str(refusal))
            self._edge.set_text("House edge –")
            return
        self._problem.set_text("")
        self._preset.set(preset_of(self._rules) or "")
        self._edge.set_text("House edge …")
        if not self._pricing:
            self._pricing = True
            background_tasks.create(self._price())

    async def _price(self) -> None:
        """One sum at a time, however fast the fields change."""
        while rules := self._rules:
            edge = await self._jobs.think(edge_of, rules)
            if rules == self._rules:
                if not self._edge.is_deleted:
                    self._edge.set_text(edge_words(edge))
                break
        self._pricing = False

    def _save(self) -> None:
        if self._rules:
            try:
                self._on_save(self._rules)
            except Refused as refusal:
                self._problem.set_text(str(refusal))
            else:
                self.close()
