"""A shared table as its screens see it: who sits where."""

from engine.game.events import PlayerId
from engine.game.table import SPOTS, Table
from engine.house.floor.floor import Floor
from engine.house.floor.gate import ClosedReason
from engine.house.floor.table_state import TableState, cleared
from engine.house.play.bots import is_bot
from engine.house.play.visit import Visit
from ui.felt.felt import Felt, guest_name, with_circles
from ui.felt.place import Place
from ui.words.room import Names


def names(floor: Floor) -> Names:
    return lambda player: floor.guests.name(player) or guest_name(player)


def draw_table(felt: Felt, visit: Visit, state: TableState, name: Names, *, display: bool, moving: bool) -> None:
    """Draw a shared table. A `display` shows free seats too, and gives no guest's hand more room than another's."""
    me = None if display else visit.player
    table = cleared(visit.table._replace(spots=()) if state.before_first_final_hand else visit.table, me)
    felt.draw(table, with_circles(_places(table, state, me, name, display=display), visit), moving=moving)


def _places(table: Table, state: TableState, me: PlayerId | None, name: Names, *, display: bool) -> list[Place]:
    turns = {prompt.spot: prompt.hand for prompt in table.prompts}
    sitters = {seat.spots[0]: seat for seat in table.seats}
    played = {spot.number: spot for spot in table.spots}
    places = []
    for number in range(SPOTS):
        seat, spot = sitters.get(number), played.get(number)
        player = spot.player if spot else seat.player if seat else None
        if player is None:
            if display:
                places.append(
                    Place(number, circle="" if state.final_hand or state.last_hand or _is_over(state) else "Free")
                )
            continue
        places.append(
            Place(
                number,
                spot,
                stake=seat.staked if seat else 0,
                active=turns.get(number),
                principal=me in (None, player),
                name="" if player == me else name(player),
                circle=_circle_words(table, state, player),
                seated=display and seat is not None,
                bot=is_bot(player),
            )
        )
    return places


def _is_over(state: TableState) -> bool:
    return state.shut not in (None, ClosedReason.PAUSED)


def _circle_words(table: Table, state: TableState, player: PlayerId) -> str:
    if _is_over(state):
        return ""
    if table.in_round:
        return "Sits out" if state.last_hand or state.final_hand else "Next hand"
    if player not in table.awaited:
        return "Sits out"
    return "Waits" if state.final_hand and state.waiting and player not in state.waiting.players else "Betting"
