"""Choosing rules: a preset or any field, each explained in a line, with the house edge moving as they change."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

from nicegui import binding, ui

from engine.analysis.solver.side_bets import side_bet_edge
from engine.game.adjusting import changes_between, taken_back
from engine.game.refusal import Refused
from engine.game.rule_errors import BadRule
from engine.game.rules import PRESETS, Rules
from engine.game.side_bets import side_bets_of
from engine.house.play.rules_file import change_rules
from engine.house.workers.consulting import edge_of
from engine.house.workers.jobs import Jobs
from engine.house.workers.latest import Latest
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.elements import box
from ui.kit.forms import InputField, Problem, SelectField, SwitchField
from ui.words.rulebook import LIMITS, PRESET_NAMES, edge_words, gave_way, preset_of, side_edge_words
from ui.words.wordings import WORDINGS, depth_words

_MEANWHILE = "The table’s rules were changed while this was open."
_TAKEN_BACK = "You took that choice back"
_USUAL = ("game", "decks", "blackjack_pays", "dealer_hits_soft_17", "double_after_split", "surrender", *LIMITS)
_RARE = [name for name in WORDINGS if name not in _USUAL]


def _edges(rules: Rules) -> tuple[str, str]:
    """Return the house edge in words, and a line that says what it assumes and gives the side bets' edges."""
    sides = [side_edge_words(bet, side_bet_edge(rules, bet)) for bet in side_bets_of(rules)]
    return edge_words(edge_of(rules)), ". ".join(["Fresh shoe, perfect play", *sides])


@binding.bindable_dataclass
class _RulesFormState:
    rules: Rules
    notice: str = ""  # about fields that gave way to the one chosen
    problem: str = ""
    edge: str = ""
    edge_note: str = ""


class RulesDialog(Dialog):
    """The form for a table's rules. `on_save` may raise `Refused`, which is shown and leaves the dialog open.

    Where the rules can change while the dialog is open, give a function that returns them as they are. Only the
    fields that were changed in the dialog are then laid over those.
    """

    def __init__(
        self, jobs: Jobs, rules: Rules | Callable[[], Rules], on_save: Callable[[Rules], object], note: str = ""
    ) -> None:
        super().__init__("Table rules", "wide")
        self._current = rules if callable(rules) else lambda: rules
        self._on_save, self._opened_with = on_save, self._current()
        self._draft = draft = _RulesFormState(self._opened_with)
        self._pricing = Latest[Rules, tuple[str, str]](
            lambda rules: jobs.run_short(_edges, rules), self._priced, self._not_priced
        )
        self._limits: dict[str, InputField] = {}
        self._conflicts: dict[str, tuple[Rules, Rules]] = {}  # before and after each choice that moved another field
        with self.body:
            presets = {**PRESET_NAMES, "": "House rules"}
            preset = SelectField("Preset", presets, "", self._use_preset, note, data_testid="preset")
            preset.bind_value_from(draft, "rules", lambda rules: preset_of(rules) or "")
            self._fields(_USUAL)
            with ui.expansion("Side bets and rarer rules", value=not preset_of(draft.rules)).props("data-testid=rare"):
                self._fields(sorted(_RARE, key=lambda name: WORDINGS[name].side_bet is None))
        with self.foot:
            ui.label().classes("rules-notice").props("role=status data-testid=adjusted").bind_text_from(draft, "notice")
            Problem().bind_text_from(draft, "problem")
            with box("edge", role="status"):
                ui.label().classes("edge-figure").props("data-testid=house-edge").bind_text_from(draft, "edge")
                ui.label().classes("field-help").bind_text_from(draft, "edge_note")
            button("Use these rules", self._save, "primary", data_testid="save-rules")
        self._price()

    def _fields(self, names: Iterable[str]) -> None:
        with box("fields"):
            for name in names:
                self._field(name, getattr(self._draft.rules, name))

    def _field(self, name: str, value: Any) -> None:
        wording, choose = WORDINGS[name], partial(self._choose, name)
        if name in LIMITS:
            self._limits[name] = InputField(
                wording.name, str(value), self._read_limits, wording.help, data_testid=name, inputmode="numeric"
            )
        elif wording.choices:
            choices = dict(wording.choices)
            if value not in choices:  # a rules file can give any depth
                choices = dict(sorted({**choices, value: depth_words(value)}.items()))
            choice = SelectField(wording.name, choices, value, choose, wording.help, data_testid=name)
            choice.bind_value_from(self._draft, "rules", attrgetter(name))
        else:
            switch = SwitchField(wording.name, value, choose, wording.help, data_testid=name)
            switch.bind_value_from(self._draft, "rules", attrgetter(name))

    def _choose(self, name: str, value: object) -> None:
        """Change one field. If that takes back a choice to which other fields gave way, they go back too."""
        now = self._draft.rules
        before, after = self._conflicts.pop(name, (now, now))
        restored = taken_back(before, after, now) if value == getattr(before, name) else {}
        rules, reasons = change_rules(now, restored | {name: value})
        if reasons:
            self._conflicts[name] = now, rules
        self._show(rules, {other: _TAKEN_BACK for other in restored if other != name} | reasons)

    def _use_preset(self, preset: str) -> None:
        if preset:
            rules, self._conflicts = self._draft.rules, {}
            self._show(replace(PRESETS[preset], min_bet=rules.min_bet, max_bet=rules.max_bet), {})

    def _show(self, rules: Rules, reasons: Mapping[str, str]) -> None:
        self._draft.rules, self._draft.notice = rules, gave_way(rules, reasons)
        self._read_limits()
        self._price()

    def _read_limits(self, _: str = "") -> bool:
        """Put the typed limits into the draft and return True, or else show what is wrong with them."""
        draft = self._draft
        try:
            draft.rules, __ = change_rules(draft.rules, {name: entry.value for name, entry in self._limits.items()})
        except Refused as refusal:
            self._refuse(refusal)
            return False
        draft.problem = ""
        return True

    def _refuse(self, refusal: Refused) -> None:
        if isinstance(refusal, BadRule):
            self._draft.problem = f"{WORDINGS[refusal.field].name}: {refusal.reason}"
        else:
            self._draft.problem = str(refusal)

    def _price(self) -> None:
        self._draft.edge = "House edge …"
        self._pricing.ask(self._draft.rules)

    def _priced(self, words: tuple[str, str]) -> None:
        self._draft.edge, self._draft.edge_note = words

    def _not_priced(self, why: str) -> None:
        self._draft.edge, self._draft.edge_note = "House edge –", why

    def _save(self) -> None:
        if not self._read_limits():
            return
        current, changes = self._current(), changes_between(self._opened_with, self._draft.rules)
        try:
            rules, reasons = change_rules(current, changes)
        except Refused as refusal:
            self._draft.problem = f"{_MEANWHILE} {refusal}"
            return
        if reasons:
            self._ask_again(current, rules, reasons)
            return
        try:
            self._on_save(rules)
        except Refused as refusal:
            self._refuse(refusal)
        else:
            self.close()

    def _ask_again(self, current: Rules, rules: Rules, reasons: Mapping[str, str]) -> None:
        """Show the rules that would result, because they undo a change that was made elsewhere."""
        self._opened_with = current
        for name, entry in self._limits.items():
            entry.value = str(getattr(rules, name))
        self._show(rules, reasons)
        self._draft.notice = f"{_MEANWHILE} {self._draft.notice} Press again to use these rules."
