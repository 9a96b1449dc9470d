"""The bots that keep a player company at a private table."""

from engine.game.commands import Command, Leave, Sit
from engine.game.refusal import Refused
from engine.game.table import SPOTS, Table
from engine.house.play.bots import bot_at, is_bot
from engine.house.play.house import PRIVATE_SPOTS

COMPANION_SPOTS = tuple(sorted(set(range(SPOTS)) - set(PRIVATE_SPOTS), key=lambda spot: abs(spot - SPOTS // 2)))


def companions(table: Table) -> int:
    """Return how many bots are seated."""
    return sum(is_bot(seat.player) for seat in table.seats)


def seating(table: Table, count: int) -> list[Command]:
    """Return the commands that leave `count` bots at the table, nearest the player first."""
    if table.in_round:
        raise Refused("Bots can come and go only between rounds.")
    changes: list[Command] = []
    for place, spot in enumerate(COMPANION_SPOTS):
        bot, wanted = bot_at(spot), place < count
        if wanted and not table.seat(bot):
            changes.append(Sit(bot, (spot,)))
        elif not wanted and table.seat(bot):
            changes.append(Leave(bot))
    return changes
