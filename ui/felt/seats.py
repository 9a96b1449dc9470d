"""A shared table as its screens see it: who sits where, and what the table is waiting for."""

import math
from collections.abc import Callable

from nicegui import ui

from engine.game.events import PlayerId
from engine.game.table import SPOTS, Table
from engine.house.bots import is_bot
from engine.house.shared.floor import Floor
from engine.house.shared.table import SharedTable
from engine.house.visit import Visit
from ui.felt.felt import guest_name
from ui.felt.place import Place

Names = Callable[[PlayerId], str]


def names(floor: Floor) -> Names:
    return lambda player: floor.name(player) or guest_name(player)


def on_tick(shared: SharedTable, listener: Callable[[], None]) -> None:
    """For as long as this page is open."""
    shared.on_tick.append(listener)
    ui.context.client.on_delete(lambda: shared.on_tick.remove(listener))


def seats(table: Table, me: PlayerId | None, name: Names, seconds: int | None, *, empty: bool) -> list[Place]:
    """A place for everyone at the table and, with `empty`, for each free seat. `seconds` are left on the clock."""
    turns = {prompt.spot: prompt.hand for prompt in table.prompts}
    sitters = {seat.spots[0]: seat for seat in table.seats}
    played = {spot.number: spot for spot in table.spots}
    places = []
    for number in range(SPOTS):
        seat, spot = sitters.get(number), played.get(number)
        if spot and not table.in_round and not (seat and seat.player == spot.player and not seat.stakes):
            spot = None  # last round's cards stay only until their owner bets again or goes
        player = spot.player if spot else seat.player if seat else None
        if player is None:
            places += [Place(number, circle="Free")] * empty
            continue
        choosing = number in turns or bool(seat and not table.in_round and not seat.ready)
        places.append(
            Place(
                number,
                spot,
                stake=sum(seat.stakes) if seat else 0,
                active=turns.get(number),
                principal=me in (None, player),
                name="" if player == me else name(player),
                circle="Next hand" if table.in_round else "Sits out" if seat and seat.ready else "Betting",
                seated=empty and seat is not None,
                bot=is_bot(player),
                clock=seconds if choosing and empty else None,
            )
        )
    return places


def waiting_for(floor: Floor, shared: SharedTable, visit: Visit, seconds: int | None) -> str:
    """What holds the table up, in a few words; empty while cards are moving or nobody is seated."""
    table, name = visit.table, names(floor)
    if visit.pending:
        return ""
    if shut := floor.shut(shared):
        return shut
    others = [player for player in table.awaited if player != visit.player]
    who = name(others[0]) if len(others) == 1 else f"{len(others)} players"
    if not others or (table.in_round and not table.prompts):
        return ""
    if not table.in_round:
        words = f"Waiting for {who} to bet" if any(seat.stakes for seat in table.seats) else "Place your bets"
    else:
        words = f"Insurance? Waiting for {who} to choose" if table.prompts[0].insurance else f"{who} to play"
    return timed(words, seconds)


def timed(words: str, seconds: int | None) -> str:
    return words if seconds is None else f"{words} · {seconds}s"


def night_clock(floor: Floor) -> str:
    """Such as "42 min left"; empty if there is no night."""
    tonight = floor.night
    if not tonight:
        return ""
    if tonight.stage != "playing":
        return "Last hand" if tonight.stage == "last-hand" else "Final"
    return f"{max(1, math.ceil((tonight.ends_at - floor.house.now()) / 60))} min left"
