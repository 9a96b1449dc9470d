"""Between rounds: seats, bets and the deal."""

from engine.game import playing, settling
from engine.game.commands import Bet, PlaceBets, Shuffle, Sit, SitOut, TakeBack
from engine.game.dealing import Dealing
from engine.game.events import (
    BetPlaced,
    BetReturned,
    Left,
    PlayerId,
    RoundStarted,
    SatIn,
    SatOut,
    Seat,
    Seated,
    ShoeOpened,
    ShoeRetired,
)
from engine.game.offers import check_wagers
from engine.game.refusal import Refused, Stale
from engine.game.shoe import SHUFFLE_VERSION
from engine.game.wager import as_stored


def sit(dealing: Dealing, command: Sit) -> None:
    table = dealing.table
    if table.seat(command.player):
        raise Stale("You are already seated.")
    own = [spot.number for spot in table.spots_of(command.player)] if table.in_round else []
    wanted = set(command.spots)
    if not wanted or not wanted <= {*table.free_spots, *own}:
        raise Refused("That seat is taken.")
    dealing.record(Seated(command.player, tuple(sorted(wanted))))


def leave(dealing: Dealing, player: PlayerId) -> None:
    seat = dealing.table.seat(player)
    if not seat:
        raise Stale("You have already left this table.")
    _return_bet(dealing, seat)
    dealing.record(Left(player))
    if prompt := dealing.table.prompt_for(player):
        playing.pass_for(dealing, prompt)


def bet(dealing: Dealing, command: PlaceBets | Bet) -> None:
    seat = _betting_seat(dealing, command)
    if not 1 <= len(command.wagers) <= len(seat.spots):
        raise Refused(f"You can play at most {len(seat.spots)} of the spots here, and at least one.")
    check_wagers(dealing.table.rules, command.wagers, dealing.funds[seat.player] + seat.staked)
    placed = BetPlaced(seat.player, *as_stored(command.wagers))
    if placed.wagers != seat.wagers:
        _return_bet(dealing, seat)
        dealing.record(placed)


def sit_out(dealing: Dealing, command: SitOut) -> None:
    seat = _betting_seat(dealing, command)
    if seat.stakes or not seat.ready:
        _return_bet(dealing, seat)
        dealing.record(SatOut(seat.player))


def take_back(dealing: Dealing, command: TakeBack) -> None:
    seat = _betting_seat(dealing, command)
    _return_bet(dealing, seat)
    if seat.ready and not seat.stakes:
        dealing.record(SatIn(seat.player))


def deal_if_ready(dealing: Dealing) -> None:
    table = dealing.table
    if table.in_round or not table.fingerprint or table.awaited or not any(seat.stakes for seat in table.seats):
        return
    dealing.record(RoundStarted(table.round + 1))
    spots = dealing.table.spots
    for spot in spots:
        dealing.deal(spot.number)
    dealing.deal(None)
    for spot in spots:
        dealing.deal(spot.number)
    if table.rules.terms.has_hole:
        dealing.deal_hole()
    elif table.rules.variant.exposed:
        dealing.deal(None)
    settling.settle_side_bets(dealing)
    playing.offer_insurance(dealing)


def shuffle(dealing: Dealing, command: Shuffle) -> None:
    if dealing.table.in_round:
        raise Refused("The rules can change only between rounds.")
    for seat in dealing.table.seats:
        _return_bet(dealing, seat)
    table = dealing.table
    if table.fingerprint:
        dealing.record(ShoeRetired(dealing.shoe.secret.hex()))
    dealing.record(
        ShoeOpened(
            command.rules,
            command.fingerprint,
            SHUFFLE_VERSION,
            command.set_deal,
            table.seats,
            table.round,
            command.sweep,
        )
    )


def _betting_seat(dealing: Dealing, command: PlaceBets | Bet | SitOut | TakeBack) -> Seat:
    table = dealing.table
    if table.in_round or command.round != table.round + 1:
        raise Stale("Those cards have already been dealt.")
    seat = table.seat(command.player)
    if not seat:
        raise Refused("Take a seat first.")
    return seat


def _return_bet(dealing: Dealing, seat: Seat) -> None:
    if seat.stakes:
        dealing.record(BetReturned(seat.player, seat.staked))
