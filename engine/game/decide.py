"""The one function that decides what happens at a table."""

from collections.abc import Mapping
from typing import assert_never

from engine.game import betting, playing
from engine.game.commands import Act, Bet, Command, Leave, PlaceBets, Shuffle, Sit, SitOut, TakeBack, Timeout
from engine.game.dealing import Dealing
from engine.game.events import PlayerId, SatIn, SatOut
from engine.game.money import Cents
from engine.game.shoe import Shoe
from engine.game.table import Step, Table

MAX_MISSES = 3  # timeouts in a row that free a seat


def decide(table: Table, command: Command, shoe: Shoe, funds: Mapping[PlayerId, Cents]) -> tuple[Step, ...]:
    """Carry out the command and run on to the next human choice, or raise `Refused`.

    `funds` holds the balance of everyone who is seated or has a hand in play.
    """
    dealing = Dealing(table, shoe, funds)
    match command:
        case Act():
            playing.act(dealing, command)
        case PlaceBets() | Bet():
            betting.bet(dealing, command)
        case SitOut():
            betting.sit_out(dealing, command)
        case TakeBack():
            betting.take_back(dealing, command)
        case Sit():
            betting.sit(dealing, command)
        case Leave():
            betting.leave(dealing, command.player)
        case Timeout():
            _time_out(dealing, command)
        case Shuffle():
            betting.shuffle(dealing, command)
        case _:
            assert_never(command)
    betting.deal_if_ready(dealing)
    return tuple(dealing.steps)


def _time_out(dealing: Dealing, command: Timeout) -> None:
    table = dealing.table
    if table.in_round:
        for prompt in table.prompts:
            playing.pass_for(dealing, prompt)
    else:
        anyone_bet = any(seat.stakes for seat in table.seats)
        for seat in table.seats:
            if not (seat.ready and anyone_bet):
                dealing.record(SatOut(seat.player, timed_out=seat.player not in command.excused))
            if not (seat.ready or anyone_bet):  # no round follows, so the next bet must not be dealt without them
                dealing.record(SatIn(seat.player))
    for seat in dealing.table.seats:
        if seat.misses >= MAX_MISSES:
            betting.leave(dealing, seat.player)
