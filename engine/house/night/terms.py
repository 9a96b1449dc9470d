"""A casino night as it is stored. Field names and values are part of the stored format."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.house.store.purses import SHARED, Scope
from engine.house.store.tables import TableId

MAX_MINUTES = 24 * 60
FINAL_SCOPES: Scope = 1_000_000  # added to a night's scope, it gives that of the final table's chips

Stage = Literal["playing", "last-hand", "final", "podium", "closed"]


class Final(BaseModel):
    """The terms of a final table, and who plays at it."""

    model_config = ConfigDict(frozen=True)

    seats: int
    hands: int
    players: tuple[PlayerId, ...] = ()  # best first, which is also their seat order; chosen after the last hand
    after_round: int | None = None  # the table's round when they had all been seated


class Raffle(BaseModel):
    """How raffle tickets are earned."""

    model_config = ConfigDict(frozen=True)

    chips_a_ticket: Cents
    most_tickets: int


class Night(BaseModel):
    """The terms of one casino night, and how far it has got."""

    model_config = ConfigDict(frozen=True)

    scope: Scope
    stack: Cents
    rebuys: int  # that a guest may take without asking the host
    seconds_left: float  # of running time until the last hand, as of the latest save
    stage: Stage = "playing"
    last_rounds: dict[TableId, int] = {}  # from the call of the last hand on
    title: str = ""
    date: float = 0  # in Unix seconds, for the list of past nights only
    least_rounds: int = 1  # that a guest must play to be given a place
    final: Final | None = None
    raffle: Raffle | None = None
    door_closed: bool = False  # to anyone who has not yet been given a stack
    struck: tuple[PlayerId, ...] = ()  # by the host: they have no line in the standings, and cannot sit down

    @property
    def number(self) -> int:
        return self.scope - SHARED

    @property
    def final_scope(self) -> Scope:
        return FINAL_SCOPES + self.scope

    @property
    def finalists(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.final.players if player not in self.struck) if self.final else ()
