"""A shared table's settings, its queue and its clock."""

import math
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict, Field

from engine.game.events import PlayerId
from engine.game.rules import Rules
from engine.game.table import SPOTS, Step, Table
from engine.house.pace import pause_after
from engine.house.store.tables import TableId

IDLE_SECONDS = 300  # with nobody kept waiting, before an untouched table is cleared
WALK_UP_IDLE_SECONDS = 60
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # none that look alike, and no words


def new_code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


class Settings(BaseModel):
    """Field names are part of the stored format."""

    model_config = ConfigDict(frozen=True)

    code: str  # in the address that phones join by
    display: str  # in the address of the display, which shows the code
    rules: Rules  # the table takes them up between rounds
    clock: int = Field(default=20, ge=5, le=120)  # seconds for a choice
    bots: int = Field(default=4, ge=0, le=SPOTS)  # while nobody is seated
    coach: bool = True
    walk_up: bool = True
    paused: bool = False
    closed: bool = False


@dataclass
class Clock:
    """The time left for what a table is waiting on. It is not stored: after a restart everyone has a full turn."""

    deadline: float | None = None
    hurried: bool = False  # somebody else is waiting, so the time is short and is shown
    _waiting_on: object = None
    _dealt_by: float = 0

    def allow_for(self, steps: Sequence[Step], now: float) -> None:
        if dealing := sum(map(pause_after, steps)):
            self._dealt_by = now + dealing

    def watch(self, table: Table, seconds: float | None, now: float, *, hurried: bool) -> None:
        """Restart only when the table waits on something new, so that changing a bet cannot buy time."""
        turn = table.prompts[0].id if table.prompts and not table.prompts[0].insurance else None
        waiting_on = (table.round, table.in_round, turn if hurried else table.seq, seconds, hurried)
        if waiting_on != self._waiting_on:
            self._waiting_on, self.hurried = waiting_on, hurried
            self.deadline = None if seconds is None else max(now, self._dealt_by) + seconds

    def reset(self) -> None:
        self._waiting_on = self.deadline = None


@dataclass
class SharedTable:
    id: TableId
    settings: Settings
    queue: list[PlayerId] = field(default_factory=list)
    clock: Clock = field(default_factory=Clock)
    on_tick: list[Callable[[], None]] = field(default_factory=list)  # told when a clock or the standings have moved

    def seconds_left(self, now: float) -> int | None:
        """What the screens count down; None while nobody is being hurried."""
        if self.clock.deadline is None or not self.clock.hurried:
            return None
        return max(0, min(self.settings.clock, math.ceil(self.clock.deadline - now)))
