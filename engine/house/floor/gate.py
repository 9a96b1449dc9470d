"""Whether a shared table takes a player's move. The write path asks here, and so do the screens."""

from collections.abc import Sequence
from enum import Enum

from engine.game.commands import Act, Bet, Command, PlaceBets, SitOut, TakeBack
from engine.game.refusal import Refused
from engine.house.night.final import FinalTable
from engine.house.night.nights import Nights
from engine.house.play.house import NewShoe
from engine.house.room.table import SharedTable


class ClosedReason(Enum):
    """Why a table takes no moves, or no newcomers. Each value is a sentence to show."""

    CLOSED = "This table is closed"
    PAUSED = "The host has paused this table"
    PLAYED_OUT = "That was the last hand"
    LATE = "The last hand has been called, so no more seats can be taken tonight"
    OLD_CODE = "The host has changed the code. Scan the one on the screen again"
    DOOR_CLOSED = "The host has closed the door to new guests. Ask them to let you in"
    STRUCK = "The host has struck you from this night"
    BEFORE_FINAL = "The final table is about to begin"
    FINAL = "The final table is being played"
    OVER = "The night is over"

    def refusal(self) -> Refused:
        return Refused(f"{self.value}.")


class Gate:
    """Says whether a table takes moves and newcomers, from its settings and the stage of the night."""

    def __init__(self, nights: Nights, final: FinalTable) -> None:
        self._nights, self._final = nights, final

    def shut(self, shared: SharedTable) -> ClosedReason | None:
        """Return why this table takes no moves, or None if it takes them."""
        stage = self._nights.stage
        if shared.settings.closed:
            return ClosedReason.CLOSED
        if stage == "podium":
            return ClosedReason.OVER
        if stage == "final" and not self._final.runs_at(shared.id):
            return self.no_entry()
        if shared.settings.paused:
            return ClosedReason.PAUSED
        return ClosedReason.PLAYED_OUT if self._nights.played_out(shared.id) else None

    def no_entry(self) -> ClosedReason | None:
        """Return why no seat can be taken now, or None. A late guest could play the last hand at table after table."""
        match self._nights.stage:
            case "last-hand":
                return ClosedReason.LATE
            case "final":
                return ClosedReason.FINAL if self._final.begun else ClosedReason.BEFORE_FINAL
            case "podium":
                return ClosedReason.OVER
        return None

    def check(self, shared: SharedTable, commands: Sequence[Command | NewShoe]) -> None:
        """Raise `Refused` unless players may give these commands at this table now."""
        if shut := self.shut(shared):
            raise shut.refusal()
        for command in commands:
            if not isinstance(command, Act | Bet | PlaceBets | SitOut | TakeBack):
                raise Refused("Only the host can change a shared table.")
            if self._final.runs_at(shared.id):
                self._final.check(command)
