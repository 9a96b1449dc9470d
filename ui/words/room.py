"""What the shared tables' displays and phones say."""

from collections.abc import Callable

from engine.game.events import PlayerId
from engine.game.money import dollars
from engine.house.floor.gate import ClosedReason
from engine.house.floor.table_state import TableState, TableWait
from engine.house.night.terms import Night
from engine.house.play.visit import Visit
from engine.house.screens.display import DisplayView
from engine.house.screens.phone import PhoneView
from ui.words import prompts, results
from ui.words.numbers import counted

Names = Callable[[PlayerId], str]

SCAN_TO_PLAY = "Scan to play"


def joined(*parts: str) -> str:
    """Return the parts that are not empty, as one line."""
    return " · ".join(filter(None, parts))


def heading(title: str, table: int | None, *, final: bool) -> str:
    """Return the name of a screen: its table, and the night's title.

    >>> heading("Spring Gala", 3, final=False), heading("", 1, final=True), heading("", None, final=False)
    ('Table 3 · Spring Gala', 'Final table', 'Blackjack')
    """
    return joined("Final table" if final else f"Table {table}" if table else "", title) or "Blackjack"


def waiting_words(waiting: TableWait, name: Names) -> str:
    """Return whom a table waits for, and why."""
    who = name(waiting.players[0]) if len(waiting.players) == 1 else f"{len(waiting.players)} players"
    return {
        "first-bet": "Place your bets",
        "bets": f"Waiting for {who} to bet",
        "turn-to-bet": f"{who} to bet",
        "insurance": f"Insurance? Waiting for {who} to choose",
        "move": f"{who} to play",
    }[waiting.what]


def display_message(view: DisplayView, visit: Visit, name: Names) -> str:
    """Return the line under the cards on a table's display."""
    state = view.state
    if state.shut and (view.bots or not visit.pending):
        return state.shut.value
    if view.empty and view.may_walk_up and (view.bots or not visit.table.in_round):
        return "Blackjack for play money · Touch anywhere to play"
    if view.empty and not visit.table.in_round and not view.bots:
        return "Take a seat"
    if view.bots:
        return "Take a seat: the bots will give way" if view.empty else "The bots give way after this round"
    own = prompts.message(visit) if visit.player and visit.phase != "waiting" else ""
    return _timed(state, own or (waiting_words(state.waiting, name) if state.waiting else ""))


def out_of_reach(*, loopback_only: bool) -> str:
    """Return, for the host, why phones cannot reach the server."""
    remedy = "Start Upcard with --lan to let them" if loopback_only else "Connect this computer to the Wi-Fi"
    return f"Phones cannot join yet, so the screens show no code. {remedy}."


def invitation(vacancies: int, queueing: int, *, door_closed: bool) -> tuple[str, str]:
    """Return the heading beside a join code, and a note on who can use it.

    >>> invitation(2, 0, door_closed=False), invitation(0, 3, door_closed=False)
    (('Scan to play', '2 seats free'), ('Scan to play', 'Full · 3 waiting'))
    >>> invitation(2, 0, door_closed=True)
    ('Closed to new guests', 'Played tonight? Scan to sit down again')
    """
    if door_closed:
        return "Closed to new guests", f"{queueing} waiting" if queueing else "Played tonight? Scan to sit down again"
    if vacancies:
        return SCAN_TO_PLAY, f"{counted(vacancies, 'seat')} free"
    return SCAN_TO_PLAY, f"Full · {queueing} waiting" if queueing else "Full: join the queue"


def phone_message(view: PhoneView, visit: Visit, name: Names, night: Night | None) -> str:
    """Return the line under the cards on a guest's phone."""
    state = view.state
    is_called = view.no_entry is ClosedReason.BEFORE_FINAL and night and visit.player in night.finalists
    if is_called and not visit.pending:
        return joined(prompts.after_round(visit), "You are in the final! It begins in a moment, at table 1")
    if not view.seated:
        return _to_outsider(view, visit, name, night)
    if visit.pending:
        return prompts.message(visit)
    if state.shut:
        return joined(prompts.after_round(visit) if visit.phase == "betting" else "", state.shut.value)
    if visit.phase == "deciding":
        return _timed(state, "Your turn", prompts.question(visit))
    others = tuple(player for player in state.waiting.players if player != visit.player) if state.waiting else ()
    waiting = waiting_words(state.waiting._replace(players=others), name) if state.waiting and others else ""
    if view.sitting_out:
        return _timed(state, "You are sitting out this hand", waiting)
    if visit.phase != "betting":
        return _timed(state, prompts.message(visit) if visit.table.in_round else "", waiting)
    if state.final_hand and visit.player:
        result = "" if state.before_first_final_hand else results.headline(visit.table, visit.player)
        return _timed(state, result, "Out of chips" if visit.broke else waiting or "Your bet")
    if state.last_hand and visit.offer.round is not None:  # or the round before's result would read as the last
        return _timed(state, "Place your bet", prompts.after_round(visit))
    if state.seconds is not None and visit.offer.round is not None:  # say what the clock is counting down to
        return _timed(state, prompts.after_round(visit), "Place your bet")
    return _timed(state, prompts.message(visit))


def _to_outsider(view: PhoneView, visit: Visit, name: Names, night: Night | None) -> str:
    state = view.state
    if view.queue_place and not view.no_entry:
        full = "The table is full" if view.table else "Every seat is taken"
        return f"{full}. You are number {view.queue_place} in the queue"
    if view.no_entry is ClosedReason.STRUCK:
        return ClosedReason.STRUCK.value
    if state.final_hand:
        return _timed(state, waiting_words(state.waiting, name) if state.waiting else "")
    if shut := view.no_entry or (state.shut if view.table else None):
        return shut.value
    if not view.way_in or visit.messages:
        return ""
    if night and view.chips is None:
        return f"Tonight everyone starts with {dollars(night.stack)}"
    return f"Welcome to table {view.table}" if view.table else "Welcome! Give your name, and we will find you a seat"


def _timed(state: TableState, *parts: str) -> str:
    """Return the parts as one line, after any word of the last hand and before any seconds left."""
    if not any(parts):
        return ""
    hand = "Hand {} of {}".format(*state.final_hand) if state.final_hand else "Last hand!" if state.last_hand else ""
    return joined(hand, *parts, "" if state.seconds is None else f"{state.seconds}s")
