"""The lab's set-up: the table, the count, the bets and the bankroll."""

import re
from collections.abc import Callable
from typing import TypeVar

from engine.analysis.counting.systems import SYSTEMS, Rounding, System, signed
from engine.analysis.simulator.plan import Plan, Step, usual_counts
from engine.game.money import DOLLAR, dollars, parse_dollars
from engine.game.refusal import Refused, quoted
from engine.game.rules import Rules
from engine.game.table import SPOTS
from engine.house.house import MAX_BANKROLL
from engine.house.workers.jobs import Jobs
from engine.house.workers.lab import Setup
from ui.console.counting import ROUNDINGS
from ui.console.rules_form import RulesDialog
from ui.kit.buttons import button
from ui.kit.forms import Choice, Entry
from ui.kit.node import Node
from ui.words import rulebook

_Value = TypeVar("_Value")

BEST = 18
_DEVIATIONS = {0: "Off", BEST: f"The best {BEST}", None: "All of them"}
_ROUNDS = {10**7: "10 million", 10**8: "100 million", 10**9: "1 billion"}
_SPREAD = (1, 2, 4, 6, 8, 12)  # minimum bets
_BANKROLL = 2000  # minimum bets


def parse_whole(text: str) -> int:
    """
    >>> parse_whole(" +2 "), parse_whole("− 3"), parse_whole("1,000"), parse_whole("80.0")
    (2, -3, 1000, 80)
    """
    match = re.fullmatch(r"([-−–+]?)\s*(\d{1,9}|\d{1,3},\d{3})(\.0{0,2})?", text.strip())
    if not match:
        raise Refused(f"{quoted(text.strip())} is not a whole number." if text.strip() else "Enter a whole number.")
    return int(match[2].replace(",", "")) * (1 if match[1] in ("", "+") else -1)


def _read(name: str, entry: Entry, parse: Callable[[str], _Value]) -> _Value:
    try:
        return parse(entry.value)
    except Refused as refusal:
        raise Refused(f"{name}: {refusal}") from None


def _entry(label: str, testid: str, value: str = "", help_: str = "", **options: object) -> Entry:
    return Entry(label, value, help_=help_, enter="run", data_testid=testid, **options)  # type: ignore[arg-type]


class SetupForm:
    """`on_count` is called when the rules or the way of counting change."""

    def __init__(self, jobs: Jobs, rules: Rules, on_count: Callable[[], object]) -> None:
        self.rules, self._on_count = rules, on_count
        with Node("lab-group"):
            Node("eyebrow", "The table", tag="h2")
            self._rules = button("", lambda: RulesDialog(jobs, self.rules, self._use_rules), "lab-rules")
            self._rules.set(data_testid="rules")
            others = {count: str(count or "None") for count in range(SPOTS)}
            self._others = Choice("Other players", others, 1, help_="They follow the chart.", data_testid="others")
            self._pace = _entry("Rounds an hour", "pace", "100", inputmode="numeric")
        with Node("lab-group"):
            self._count_fields()
        with Node("lab-group"):
            self._bet_fields()
        self._draw_rules()
        self._suggest_money()
        self._suggest_counts()

    @property
    def system(self) -> System | None:
        return SYSTEMS.get(self._system.value)

    def read(self) -> Setup:
        """Raises `Refused`, naming the field at fault."""
        system = self.system
        sits_out = system and self._sit_out.value.strip()
        plan = Plan(
            rules=self.rules,
            others=self._others.value,
            system=system,
            rounding=self.rounding.value,
            bet=_read("Starting bet" if system else "Bet", self._bet, parse_dollars),
            ramp=self._ramp() if system else (),
            sit_out_below=_read("Sit out below", self._sit_out, parse_whole) if sits_out else None,
        )
        bankroll = _read("Bankroll", self._bankroll, parse_dollars)
        pace = _read("Rounds an hour", self._pace, parse_whole)
        return Setup(plan, self._deviations.value, bankroll, pace, self._rounds.value)

    def _ramp(self) -> tuple[Step, ...]:
        """A step with no bet is left out."""
        return tuple(
            Step(_read(f"Step {number}, count", at, parse_whole), _read(f"Step {number}, bet", bet, parse_dollars))
            for number, (at, bet) in enumerate(self._steps, 1)
            if bet.value.strip()
        )

    def _count_fields(self) -> None:
        Node("eyebrow", "Your count", tag="h2")
        systems = {key: system.name for key, system in SYSTEMS.items()} | {"": "None: flat bets"}
        self._system = Choice("System", systems, "hi-lo", self._use_system, data_testid="system")
        self.rounding = Choice(
            "Round the true count", ROUNDINGS, Rounding.FLOOR, lambda _: self._on_count(), data_testid="rounding"
        )
        self._deviations = Choice(
            "Deviations", _DEVIATIONS, BEST, help_="Plays that the count changes.", data_testid="deviations"
        )
        self._sit_out = _entry("Sit out below", "sit-out", help_="Watch and count, but don’t bet.", placeholder="Never")

    def _bet_fields(self) -> None:
        Node("eyebrow", "Your money", tag="h2")
        self._ramp_note = Node("field-help", "")
        with Node("ramp", role="group", aria_label="Bet ramp") as self._grid:
            with Node("ramp-step"):
                self._below = Node("ramp-below", "")
                self._bet = _entry("Starting bet", "bet-0", bare=True, inputmode="numeric")
            self._steps: list[tuple[Entry, Entry]] = []
            with Node("ramp-steps") as self._ramp_steps:
                for step in range(1, len(_SPREAD)):
                    with Node("ramp-step"):
                        at = _entry(f"Step {step}, from count", f"count-{step}", bare=True)
                        bet = _entry(f"Step {step}, bet", f"bet-{step}", bare=True, inputmode="numeric")
                    self._steps.append((at, bet))
        self._bankroll = _entry("Bankroll", "bankroll", inputmode="numeric")
        self._rounds = Choice("Rounds to play", _ROUNDS, 10**8, data_testid="rounds")

    def _use_rules(self, rules: Rules) -> None:
        old, self.rules = self.rules, rules
        self._draw_rules()
        if (old.min_bet, old.max_bet) != (rules.min_bet, rules.max_bet):
            self._suggest_money()
        if self.system and usual_counts(self.system, old.decks) != usual_counts(self.system, rules.decks):
            self._suggest_counts()
        self._on_count()

    def _use_system(self, _: str) -> None:
        self._suggest_counts()
        self._on_count()

    def _draw_rules(self) -> None:
        self._rules.set_text(f"Rules: {rulebook.summary(self.rules)}")

    def _suggest_money(self) -> None:
        for entry, units in zip((self._bet, *(bet for _, bet in self._steps)), _SPREAD, strict=True):
            entry.set(dollars(min(units * self.rules.min_bet, self.rules.max_bet) * DOLLAR))
        self._grid.vars(digits=len(entry.value))
        self._bankroll.set(dollars(min(_BANKROLL * self.rules.min_bet * DOLLAR, MAX_BANKROLL)))

    def _suggest_counts(self) -> None:
        """Each system has its own scale, so one's counts would be nonsense in another."""
        system = self.system
        balanced = bool(system and system.balanced)
        for field in (self.rounding, self._deviations):
            field.field.set_visibility(balanced)
        for node in (self._sit_out.field, self._ramp_steps):
            node.set_visibility(bool(system))
        self._ramp_note.set_visibility(bool(system)).set_text(
            f"What you bet from each {'true' if balanced else 'running'} count up."
        )
        self._below.set_text("Lower" if system else "Bet")
        self._grid.set(data_flat=not system or None)
        self._sit_out.set("")
        for (entry, _), count in zip(
            self._steps, usual_counts(system, self.rules.decks) if system else (), strict=False
        ):
            entry.set(signed(count))
