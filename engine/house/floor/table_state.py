"""What a shared table is doing and waiting for, for displays and phones to show."""

from typing import Literal, NamedTuple

from engine.game.events import PlayerId
from engine.game.hand import Hand, Spot
from engine.game.table import Table
from engine.house.floor.floor import Floor
from engine.house.floor.gate import ClosedReason
from engine.house.room.table import SharedTable


class TableWait(NamedTuple):
    """What a table waits for, and from whom. `first-bet` is before anyone has bet; `turn-to-bet` is a finalist's."""

    what: Literal["first-bet", "bets", "turn-to-bet", "insurance", "move"]
    players: tuple[PlayerId, ...]


class TableState(NamedTuple):
    """What a shared table is doing, apart from its cards."""

    shut: ClosedReason | None
    waiting: TableWait | None
    seconds: int | None  # on the clock
    last_hand: bool
    final_hand: tuple[int, int] | None  # which hand of how many
    before_first_final_hand: bool  # so any cards on the felt are from before the final


def table_state(floor: Floor, shared: SharedTable, table: Table) -> TableState:
    """Return the state of a shared table whose cards and bets are as in `table`."""
    final_hand = floor.final.hand(shared.id, table)
    return TableState(
        floor.gate.shut(shared),
        _waiting(floor, shared, table),
        floor.clocks.seconds_left(shared),
        floor.nights.is_last_round(shared.id, table),
        final_hand,
        final_hand is not None and floor.final.dealt(table) < 1,
    )


def sits_out(table: Table, player: PlayerId) -> bool:
    """Return whether the next round will be dealt without waiting for this guest, who has no bet."""
    seat = table.seat(player)
    return bool(seat and seat.ready and not seat.stakes)


def cleared(table: Table, viewer: PlayerId | None) -> Table:
    """Return the table without last round's cards of those who have bet again or, unless it is the viewer, left."""
    if table.in_round:
        return table
    sitters = {number: seat for seat in table.seats for number in seat.spots}

    def stays(spot: Spot) -> bool:
        if seat := sitters.get(spot.number):
            return seat.player == spot.player and not seat.stakes
        return spot.player == viewer and not table.seat(spot.player)

    spots = tuple(filter(stays, table.spots))
    return table._replace(spots=spots, dealer=table.dealer if spots else Hand())


def _waiting(floor: Floor, shared: SharedTable, table: Table) -> TableWait | None:
    if bettor := floor.final.bettor(shared.id, table):
        return TableWait("turn-to-bet", (bettor,))
    if not table.awaited:
        return None
    if table.in_round:
        return TableWait("insurance" if table.prompts[0].insurance else "move", table.awaited)
    return TableWait("bets" if any(seat.stakes for seat in table.seats) else "first-bet", table.awaited)
