"""A night's raffle: who has how many tickets, and the draw."""

import secrets
from collections.abc import Callable, Sequence

from engine.game.refusal import Refused, Stale
from engine.house.night.results import StandingsRow, frozen
from engine.house.night.terms import Raffle
from engine.house.store.database import Database
from engine.house.store.purses import Scope


def tickets(raffle: Raffle, score: int, rounds: int) -> int:
    """Return a guest's tickets: one for playing, and one for each so many chips of their score, up to the cap.

    >>> terms = Raffle(chips_a_ticket=500_00, most_tickets=4)
    >>> [tickets(terms, score, rounds=1) for score in (-100_00, 499_50, 500_00, 9000_00)], tickets(terms, 500_00, 0)
    ([1, 1, 2, 4], 0)
    """
    if not rounds:
        return 0
    return min(raffle.most_tickets, 1 + max(0, score) // raffle.chips_a_ticket)


def winners(ranked: Sequence[StandingsRow]) -> list[StandingsRow]:
    """Return those who have been drawn, in the order of the draw."""
    return sorted((row for row in ranked if row.prize), key=lambda row: row.prize or 0)


def next_prize(ranked: Sequence[StandingsRow]) -> int:
    """Return the number of the next prize. One that a struck guest had won leaves a gap, unless it was the last."""
    return 1 + max((row.prize or 0 for row in ranked), default=0)


def entrants(ranked: Sequence[StandingsRow]) -> list[StandingsRow]:
    """Return those who can still be drawn. Nobody wins twice."""
    return [row for row in ranked if row.tickets and row.player and not row.prize]


def draw(database: Database, night: Scope, prize: int, below: Callable[[int], int] = secrets.randbelow) -> None:
    """Draw one of the tickets that are left, each with the same chance, and store its owner as that prize's winner."""
    ranked = frozen(database, night)
    if prize != next_prize(ranked):
        raise Stale("That prize has already been drawn.")
    drum = [row.player for row in entrants(ranked) for _ in range(row.tickets or 0)]
    if not drum:
        raise Refused("No tickets are left in the raffle.")
    with database.transaction():
        winner = drum[below(len(drum))]
        database.run("UPDATE results SET prize = ? WHERE night = ? AND player = ?", (prize, night, winner))
