"""A table is the sum of its public events. This is bookkeeping only: a rule here would rewrite old hands."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple, assert_never

from engine.game import events as e
from engine.game.actions import Action, Decision
from engine.game.cards import Card, Counts, points
from engine.game.events import Event, PlayerId, Seat
from engine.game.hand import Hand, PlacedSideBet, Spot
from engine.game.payouts import Finish, dealer_finish
from engine.game.rules import Rules
from engine.game.wager import Wager

SPOTS = 7


@dataclass(frozen=True, slots=True)
class Prompt:
    id: int  # the seq of its Asked event
    player: PlayerId
    spot: int
    hand: int
    insurance: bool


class Table(NamedTuple):
    """All that anyone may know. The last round's cards stay until the next round starts.

    Every event makes a new one, and a tuple is several times quicker to copy than a dataclass.
    """

    seq: int = 0  # of the latest event
    rules: Rules = Rules()
    fingerprint: str = ""  # of the open shoe; empty when there is none
    set_deal: bool = False
    unseen: Counts = ()  # the hole card among them
    dealt: int = 0  # from this shoe
    discards: int = 0  # dealt before the latest round
    seats: tuple[Seat, ...] = ()
    round: int = 0  # the one in play, or the last one
    in_round: bool = False
    spots: tuple[Spot, ...] = ()
    dealer: Hand = Hand()
    hole: int | None = None  # the position in the shoe of the card that lies face down
    prompts: tuple[Prompt, ...] = ()
    seen: tuple[Card, ...] = ()  # turned face up from this shoe, and not shuffled back in
    fresh_packs: int = 0  # added to this shoe when it ran out

    @property
    def unseen_cards(self) -> Counter[Card]:
        """Return the same cards as `unseen`, counted by rank and suit."""
        return Counter(self.rules.pack * (self.rules.decks + self.fresh_packs)) - Counter(self.seen)

    @property
    def upcard(self) -> int:
        return points(self.dealer.cards[0])

    @property
    def finish(self) -> Finish:
        """Return how the dealer's hand ended, once it has."""
        return dealer_finish(self.rules.terms, self.dealer.total, len(self.dealer.cards))

    def seat(self, player: PlayerId) -> Seat | None:
        for seat in self.seats:
            if seat.player == player:
                return seat
        return None

    def spot(self, number: int) -> Spot:
        for spot in self.spots:
            if spot.number == number:
                return spot
        raise LookupError(f"Spot {number} is not in play")

    def spots_of(self, player: PlayerId) -> tuple[Spot, ...]:
        return tuple(spot for spot in self.spots if spot.player == player)

    def prompt_for(self, player: PlayerId) -> Prompt | None:
        for prompt in self.prompts:
            if prompt.player == player:
                return prompt
        return None

    def decision(self, spot: int, hand: int) -> Decision:
        hands, variant = self.spot(spot).hands, self.rules.variant
        held = hands[hand]
        hole, suits = self.dealer.points[1] if variant.exposed else 0, held.suits if variant.bonuses else ""
        return Decision(held.points, self.upcard, len(hands), hole, held.doubles, not held.stake, suits)

    @property
    def free_spots(self) -> tuple[int, ...]:
        taken = {number for seat in self.seats for number in seat.spots}
        if self.in_round:
            taken.update(spot.number for spot in self.spots)
        return tuple(number for number in range(SPOTS) if number not in taken)

    @property
    def awaited(self) -> tuple[PlayerId, ...]:
        """Return those who must choose before the table can go on."""
        if self.in_round:
            return tuple(prompt.player for prompt in self.prompts)
        return tuple(seat.player for seat in self.seats if not seat.ready)


class Step(NamedTuple):
    """An event, and the table just after it."""

    event: Event
    table: Table


def fold(events: Iterable[Event], table: Table) -> Table:
    return reduce(evolve, events, table)


def evolve(table: Table, event: Event) -> Table:
    return table._replace(seq=table.seq + 1, **_changes(table, event))


def _changes(table: Table, event: Event) -> dict[str, Any]:
    match event:
        case e.CardDealt(card, None):
            return {"dealt": table.dealt + 1, **_show_dealer(table, card)}
        case e.CardDealt(card, int(number), index):
            cards = (*table.spot(number).hands[index].cards, card)
            spots = _with_hand(table, number, index, cards=cards)
            return {"dealt": table.dealt + 1, "spots": spots, **_see(table, card)}
        case e.HoleDealt(position):
            return {"dealt": table.dealt + 1, "hole": position}
        case e.HoleShown(card):
            return {"hole": None, **_show_dealer(table, card)}
        case e.Asked(number, index, insurance):
            prompt = Prompt(table.seq + 1, table.spot(number).player, number, index, insurance)
            return {"prompts": (*table.prompts, prompt)}
        case e.Acted():
            return _acted(table, event)
        case e.Settled(_, number, outcome, returned, index, bonus):
            return {"spots": _with_hand(table, number, index, outcome=outcome, returned=returned, bonus=bonus)}
        case e.InsuranceSettled(_, number, returned):
            return {"spots": _with_spot(table, number, insurance_returned=returned)}
        case e.SideBetSettled():
            return {"spots": _side_settled(table, event)}
        case e.RoundStarted():
            return _round_started(table, event)
        case e.RoundEnded():
            return {"in_round": False}
        case e.BetPlaced(player, stakes, sides):
            placed = {"stakes": stakes, "last_stakes": stakes, "sides": sides, "last_sides": sides}
            return {"seats": _with_seat(table, player, ready=True, misses=0, **placed)}
        case e.BetReturned(player):
            return {"seats": _with_seat(table, player, stakes=(), sides=(), ready=False)}
        case e.SatOut(player, timed_out):
            return {"seats": _with_seat(table, player, ready=True, misses=_misses(table, player, timed_out))}
        case e.SatIn(player):
            return {"seats": _with_seat(table, player, ready=False)}
        case e.Seated(player, numbers):
            return {"seats": tuple(sorted((*table.seats, Seat(player, numbers)), key=lambda seat: seat.spots))}
        case e.Left(player):
            return {"seats": tuple(seat for seat in table.seats if seat.player != player)}
        case e.ShoeOpened():
            return _shoe_opened(event)
        case e.ShoeRetired():
            return {"fingerprint": ""}
        case e.Refilled():
            return _refilled(table, event)
        case e.Peeked() | e.CardDealt():
            return {}
    assert_never(event)


def _shoe_opened(event: e.ShoeOpened) -> dict[str, Any]:
    restated = {name: getattr(event, name) for name in ("rules", "fingerprint", "set_deal", "seats", "round")}
    if event.swept:
        restated |= {"spots": (), "dealer": Hand(), "hole": None}
    return {"unseen": event.rules.full_shoe, "seen": (), "fresh_packs": 0, "dealt": 0, "discards": 0, **restated}


def _refilled(table: Table, event: e.Refilled) -> dict[str, Any]:
    unseen = tuple(had + added for had, added in zip(table.unseen, event.cards, strict=True))
    if event.fresh_pack:
        return {"unseen": unseen, "fresh_packs": table.fresh_packs + 1}
    return {"unseen": unseen, "seen": table.seen[table.discards :]}


def _side_settled(table: Table, event: e.SideBetSettled) -> tuple[Spot, ...]:
    sides = tuple(
        side._replace(line=event.line, returned=event.returned) if side.bet is event.bet else side
        for side in table.spot(event.spot).sides
    )
    return _with_spot(table, event.spot, sides=sides)


def _new_spot(number: int, player: PlayerId, wager: Wager) -> Spot:
    sides = tuple(PlacedSideBet(bet, stake) for bet, stake in wager.sides.items())
    return Spot(number, player, wager.main, (Hand(stake=wager.main),), sides=sides)


def _round_started(table: Table, event: e.RoundStarted) -> dict[str, Any]:
    spots = [
        _new_spot(number, seat.player, wager)
        for seat in table.seats
        for number, wager in zip(seat.spots, seat.wagers, strict=False)
        if wager.main
    ]
    return {
        "round": event.round,
        "in_round": True,
        "discards": table.dealt,
        "dealer": Hand(),
        "spots": tuple(sorted(spots, key=lambda spot: spot.number)),
        "seats": tuple(replace(seat, stakes=(), sides=(), ready=False) for seat in table.seats),
    }


def _acted(table: Table, event: e.Acted) -> dict[str, Any]:
    spot = table.spot(event.spot)
    hand = spot.hands[event.hand]
    became: tuple[Hand, ...] = (hand,)
    if event.action is Action.SPLIT:
        kept = hand._replace(cards=hand.cards[:1], from_split=True)
        became = (kept, Hand(hand.cards[1:], event.cost, from_split=True, tokens=event.token))
    elif event.action is Action.DOUBLE:
        raised = hand._replace(stake=hand.stake + event.cost, tokens=hand.tokens + event.token)
        became = (raised._replace(doubles=hand.doubles + 1, closed_by=None if event.stays_open else event.action),)
    elif event.action in (Action.STAND, Action.SURRENDER, Action.EVEN_MONEY):
        became = (hand._replace(closed_by=event.action),)
    changes: dict[str, Any] = {"hands": (*spot.hands[: event.hand], *became, *spot.hands[event.hand + 1 :])}
    if event.action in (Action.INSURE, Action.EVEN_MONEY, Action.DECLINE):
        changes.update(answered_insurance=True, insurance=event.cost)
    seat, misses = table.seat(event.player), _misses(table, event.player, event.timed_out)
    return {
        "spots": _with_spot(table, event.spot, **changes),
        "prompts": tuple(prompt for prompt in table.prompts if prompt.spot != event.spot),
        "seats": _with_seat(table, event.player, misses=misses) if seat and seat.misses != misses else table.seats,
    }


def _misses(table: Table, player: PlayerId, timed_out: bool) -> int:
    seat = table.seat(player)
    return seat.misses + 1 if seat and timed_out else 0


def _see(table: Table, card: Card) -> dict[str, Any]:
    unseen, rank = table.unseen, points(card) - 1
    return {"unseen": (*unseen[:rank], unseen[rank] - 1, *unseen[rank + 1 :]), "seen": (*table.seen, card)}


def _show_dealer(table: Table, card: Card) -> dict[str, Any]:
    return {"dealer": Hand((*table.dealer.cards, card)), **_see(table, card)}


def _with_seat(table: Table, player: PlayerId, **changes: Any) -> tuple[Seat, ...]:
    return tuple(replace(seat, **changes) if seat.player == player else seat for seat in table.seats)


def _with_spot(table: Table, number: int, **changes: Any) -> tuple[Spot, ...]:
    return tuple(spot._replace(**changes) if spot.number == number else spot for spot in table.spots)


def _with_hand(table: Table, number: int, index: int, **changes: Any) -> tuple[Spot, ...]:
    hands = table.spot(number).hands
    return _with_spot(table, number, hands=(*hands[:index], hands[index]._replace(**changes), *hands[index + 1 :]))
