"""A player described in a line, so that a person can tell their own from another."""

import time

from engine.game.money import dollars
from engine.house.players.directory import Profile, label
from ui.words.numbers import counted


def called(profile: Profile) -> str:
    """Return a player's name, or their label if they have given none."""
    return profile.name or label(profile.player)


def balances(profile: Profile) -> str:
    """Return what a player has in each of their purses."""
    purses = {
        "at their own table": profile.own_balance,
        "at the shared tables": profile.shared_balance,
        "in a casino night": profile.night_balance,
    }
    return ", ".join(f"{dollars(cents)} {place}" for place, cents in purses.items() if cents is not None)


def record(profile: Profile) -> str:
    """Return how much a player has played, and when they last did."""
    if profile.last_played is None:
        return "No rounds yet"
    when = time.localtime(profile.last_played)
    return f"{counted(profile.rounds, 'round')} · last played {when.tm_mday} {time.strftime('%b %Y, %H:%M', when)}"
