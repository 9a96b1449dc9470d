"""The bets that players have made and not yet dealt, so that a reload and a second tab show the same ones."""

from engine.game.events import PlayerId
from engine.house.play.recent import RecentValues
from engine.house.play.slip import Slip
from engine.house.signals import Signals
from engine.house.store.tables import TableId

SlipOwner = tuple[TableId, PlayerId | None]


class SlipBook:
    def __init__(self) -> None:
        self._kept = RecentValues[SlipOwner, tuple[int, Slip]]()
        self.on_change = Signals[SlipOwner, [Slip]]()

    def find(self, owner: SlipOwner, round_: int) -> Slip | None:
        kept_for, slip = self._kept.find(owner) or (None, None)
        return slip if kept_for == round_ else None

    def keep(self, owner: SlipOwner, round_: int, slip: Slip) -> None:
        """Keep a slip for a round, and tell its owner's tabs."""
        self._kept.keep(owner, (round_, slip))
        self.on_change.send(owner, slip)
