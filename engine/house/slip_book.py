"""The bets that players have made and not yet dealt, so that a reload and a second tab show the same ones."""

from collections.abc import Callable

from engine.game.events import PlayerId
from engine.house.slip import Slip
from engine.house.store.tables import TableId

MOST_KEPT = 2_000  # past this, the slip that was changed longest ago is forgotten

SlipOwner = tuple[TableId, PlayerId | None]


class SlipBook:
    def __init__(self) -> None:
        self._kept: dict[SlipOwner, tuple[int, Slip]] = {}
        self._listeners: dict[SlipOwner, list[Callable[[], None]]] = {}

    def find(self, owner: SlipOwner, round_: int) -> Slip | None:
        kept_for, slip = self._kept.get(owner, (None, None))
        return slip if kept_for == round_ else None

    def keep(self, owner: SlipOwner, round_: int, slip: Slip, keeper: Callable[[], None]) -> None:
        """Keep a slip for a round, and call the owner's listeners, all but `keeper`."""
        self._kept.pop(owner, None)
        self._kept[owner] = round_, slip
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        for listener in tuple(self._listeners.get(owner, ())):
            if listener != keeper:
                listener()

    def watch(self, owner: SlipOwner, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener` after each change, until the function that this returns is called."""
        self._listeners.setdefault(owner, []).append(listener)

        def stop() -> None:
            self._listeners[owner].remove(listener)
            if not self._listeners[owner]:
                del self._listeners[owner]

        return stop
