"""A casino night in words: its time, its terms, and what its end is waiting for."""

import time
from collections.abc import Mapping, Sequence

from engine.game.money import dollars
from engine.house.floor.floor import Floor
from engine.house.floor.gate import ClosedReason
from engine.house.floor.table_state import TableState
from engine.house.night.results import StandingsRow
from engine.house.night.terms import Night
from engine.house.room.table import SharedTable
from ui.words.numbers import counted
from ui.words.room import Names, joined

TIES = "Ties go to fewer rebuys, then to more rounds played, then to whoever sat down first."
FINAL_SCORING = "Finalists are ranked by chips, less the minimum bet for each hand that they miss."
FINALISTS_FIRST = "Finalists take the top places, by their chips in the final"
_MOST_NAMED = 3


def time_left(floor: Floor) -> str:
    """Return how far the night has got, such as "42 min left"; empty if there is no night."""
    tonight = floor.night
    if not tonight:
        return ""
    if tonight.stage == "playing":
        return f"{max(1, floor.nights.minutes_left)} min left"
    if tonight.final and floor.final.begun:
        return f"{counted(floor.final.hands_left, 'hand')} left"
    return {"last-hand": "Last hand", "final": "Final table next"}.get(tonight.stage, "Final result")


def place(standing: StandingsRow | None, ranked: Sequence[StandingsRow], night: Night) -> str:
    """Return a guest's own place, or what they still need for one."""
    if not standing:
        return ""
    if standing.rank:
        return f"#{standing.rank} of {len(ranked)}"
    if night.stage in ("final", "podium"):
        return "Too few rounds to place"
    return f"Play {counted(night.least_rounds - standing.rounds, 'round')} to place"


def own_result(standing: StandingsRow | None, ranked: Sequence[StandingsRow], night: Night) -> str:
    """Return a guest's line for the podium on their phone."""
    if not standing:
        return ""
    tickets = counted(standing.tickets, "raffle ticket") if standing.tickets else ""
    return joined(f"You: {place(standing, ranked, night)}", dollars(standing.deciding_score), tickets)


def own_prize(standing: StandingsRow | None) -> str:
    """Return the news for a guest who has been drawn in the raffle."""
    return f"You won raffle prize {standing.prize}!" if standing and standing.prize else ""


def score_source(standing: StandingsRow) -> str:
    """Return where a guest's deciding score was made, on a night that had a final."""
    return "before the final" if standing.final_score is None else "in the final"


def to_place(night: Night) -> str:
    """Return the number of rounds that a place takes, if that is more than one."""
    return f"Play {night.least_rounds} rounds to place" if night.least_rounds > 1 else ""


def terms(night: Night) -> str:
    """Return all that the host chose for a night."""
    parts = [f"Stacks of {dollars(night.stack)}", counted(night.rebuys, "rebuy") if night.rebuys else "No rebuys"]
    parts.append(to_place(night))
    if night.final:
        parts.append(f"Final table for the top {night.final.seats}, {counted(night.final.hands, 'hand')}")
    if night.raffle:
        each, most = dollars(night.raffle.chips_a_ticket), night.raffle.most_tickets
        parts.append(f"Raffle: a ticket for playing and one for each {each}, {most:,} at most")
    return joined(*parts)


def holdups(tables: Mapping[SharedTable, TableState], name: Names) -> list[str]:
    """Return a sentence for each table that the podium is waiting for."""
    sentences = []
    for shared, state in tables.items():
        players = state.waiting.players if state.waiting else ()
        who = ", ".join(map(name, players)) if len(players) <= _MOST_NAMED else counted(len(players), "guest")
        verb = "play" if state.waiting and state.waiting.what in ("move", "insurance") else "bet"
        if state.shut is ClosedReason.PAUSED:
            sentences.append(f"Table {shared.id} is paused. Resume it, or end play now.")
        else:
            sentences.append(f"Table {shared.id} is waiting for {who or 'its guests'} to {verb}.")
    return sentences


def called(night: Night) -> str:
    """Return a night's name in a list of nights."""
    return joined(night.title or f"Casino night {night.number}", time.strftime("%d %b %Y", time.localtime(night.date)))


def time_of_day(moment: float) -> str:
    return time.strftime("%H:%M", time.localtime(moment))
