"""How each step sounds, and how a result is marked on the felt. static/sound.js makes the sounds."""

from typing import Literal

from engine.game import events as e
from engine.game.actions import Action
from engine.game.events import Outcome, PlayerId
from engine.game.table import Step, Table

Mood = Literal["blackjack", "big-win", "win", "push", "loss", "side-win"]


def mood(table: Table, me: PlayerId | None) -> Mood | None:
    """Return how the round on the table has gone for a player.

    A bonus is marked as a blackjack is. A big win is at least twice what they first bet.
    """
    spots = () if me is None else table.spots_of(me)
    if table.in_round:
        return "side-win" if any(side.line for spot in spots for side in spot.sides) else None
    if not spots:
        return None
    net = sum(spot.net for spot in spots)
    if net <= 0:
        return "loss" if net else "push"
    if any(hand.outcome is Outcome.BLACKJACK or hand.bonus for spot in spots for hand in spot.hands):
        return "blackjack"
    return "big-win" if net >= 2 * sum(spot.bet for spot in spots) else "win"


def cue(step: Step, me: PlayerId | None) -> str:
    """Return the name of a step's sound, or an empty string."""
    match step.event:
        case e.CardDealt() | e.HoleDealt() | e.HoleShown():
            return "card"
        case e.BetPlaced() | e.Acted(action=Action.DOUBLE | Action.SPLIT | Action.INSURE):
            return "chips"
        case e.SideBetSettled(player=player, line=line) if line and me in (None, player):
            return "side-win"
        case e.Settled(returned=returned) if returned:
            return "chips"
        case e.Asked(spot) if len(step.table.seats) > 1 and step.table.spot(spot).player == me:
            return "turn"
        case e.RoundEnded():
            return mood(step.table, me) or ""
        case e.Refilled():
            return "shuffle"
    return ""
