"""One browser tab's engine object: the table as shown so far, the player's money, and what they may do now."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from engine.game.actions import Action
from engine.game.commands import Act, Command, PlaceBets, SitOut
from engine.game.events import BetPlaced, PlayerId, Seat, transfer
from engine.game.money import DOLLAR, Cents, dollars
from engine.game.offers import legal, token
from engine.game.refusal import Refused, Stale
from engine.game.rules import Rules
from engine.game.table import Prompt, Step, Table
from engine.house.play.companions import companions, seating
from engine.house.play.house import House, NewShoe
from engine.house.play.limits import ActionLimit
from engine.house.play.messages import Message, MessageSource, Refusal
from engine.house.play.slip import Slip
from engine.house.play.venue import OnlookerVenue, Venue
from engine.house.signals import Signal
from engine.house.store.tables import TableId

Phase = Literal["betting", "deciding", "waiting", "dealing"]


class Offer(NamedTuple):
    """What a player may do at this moment."""

    round: int | None = None  # that bets are taken for
    prompt: int | None = None  # that `actions` answer
    actions: frozenset[Action] = frozenset()
    rebuy: Cents = 0
    playing: bool = False  # a round is on the felt
    alone: bool = True  # nobody else has to bet, so this player's bet starts the deal
    doubled: bool = False  # the hand that `actions` are for
    free: frozenset[Action] = frozenset()  # the actions that the house pays for


class Visit:
    """Follows a table for one tab, and carries out its player's requests.

    New steps wait in `pending` until the screen asks for them, so a result never shows before its cards.

    A page binds to `balance`, `slip`, `offer` and `messages`. Without a `venue`, a visit only watches.
    A display has no player.
    """

    def __init__(self, house: House, table_id: TableId, player: PlayerId | None, venue: Venue | None = None) -> None:
        self.house, self.table_id, self.player = house, table_id, player
        self.venue = venue or OnlookerVenue()
        self.on_news = Signal[[]]()  # there is something new to show
        self.on_press = Signal[[]]()  # the player has just tried something
        self.on_early = Signal[[Sequence[Step]]]()  # their move's steps, before the commit: see `House.submit`
        self.on_step = Signal[[Table, Step]]()  # a step is shown, with the table before it
        self.on_refresh = Signal[[]]()  # what is on offer has been brought up to date
        self.sources: list[MessageSource] = [self._own_messages]  # each returns the messages that hold now
        self.closed = False
        self._stops = (
            house.subscribe(table_id, self._hear),
            house.slips.on_change.subscribe((table_id, player), self._hear_of_slip),
        )
        self.pending: deque[Step] = deque()
        self.table = house.table(table_id)
        self.balance = self._funds()
        self.slip = self._opening_slip()
        self.offer = Offer()
        self.conditions = self.venue.conditions()
        self.messages: tuple[Message, ...] = ()
        self._refusal: Refusal | None = None  # of the latest request
        self._situation: object = None
        self._limit = ActionLimit(house.uptime)
        self.refresh()

    @property
    def seat(self) -> Seat | None:
        return None if self.player is None else self.table.seat(self.player)

    @property
    def prompt(self) -> Prompt | None:
        return None if self.player is None or self.pending else self.table.prompt_for(self.player)

    @property
    def offered(self) -> frozenset[Action]:
        return legal(self.table, self.prompt, self.balance) if self.prompt else frozenset()

    @property
    def phase(self) -> Phase:
        if self.pending:
            return "dealing"
        if self.prompt:
            return "deciding"
        seat = self.seat
        return "betting" if seat and not seat.stakes and not self.table.in_round else "waiting"

    @property
    def broke(self) -> bool:
        return self.balance < self.table.rules.min_bet * DOLLAR

    @property
    def companions(self) -> int:
        return companions(self.table)

    def close(self) -> None:
        """Stop following the table."""
        if not self.closed:
            self.closed = True
            for stop in self._stops:
                stop()

    def advance(self) -> Step:
        """Show one more step, and return it."""
        before, step = self.table, self.pending.popleft()
        self.table = step.table
        moved = transfer(step.event)
        if moved and moved[0] == self.player:
            self.balance += moved[1]
            if isinstance(step.event, BetPlaced):  # perhaps in another tab
                self.slip = self._opening_slip().select(self.slip.selected)
        self.on_step.send(before, step)
        if not self.pending:
            self._catch_up()
        return step

    def refresh(self) -> None:
        """Bring the offer, the slip and the messages up to date with the table as shown."""
        table, shut, phase = self.table, self.venue.shut(), self.phase
        if (situation := (table.round, table.in_round, self.prompt, shut)) != self._situation:
            self._situation, self._refusal = situation, None
        if not self.pending:
            self.conditions = self.venue.conditions()
        if phase == "betting":
            self._fit_slip()
        betting = phase == "betting" and not shut
        prompt = None if shut else self.prompt
        actions = self.offered if prompt else frozenset()
        self.offer = Offer(
            round=table.round + 1 if betting and not self.broke else None,
            prompt=prompt.id if prompt else None,
            actions=actions,
            rebuy=self.venue.rebuy_on_offer() if betting and self.broke else 0,
            playing=self.seat is not None and (table.in_round or phase == "dealing"),
            alone=len(table.seats) - self.companions <= 1,
            doubled=bool(prompt and table.spot(prompt.spot).hands[prompt.hand].doubles),
            free=frozenset(action for action in actions if prompt and token(table, prompt, action)),
        )
        self.gather_messages()
        self.on_refresh.send()

    def gather_messages(self) -> None:
        """Ask each source what the player needs to be told now."""
        self.messages = tuple(dict.fromkeys(message for source in self.sources for message in source()))

    def attempt(self, request: Callable[[], object]) -> None:
        """Carry out a player's request. A press that came too late is passed over.

        A refusal is a message until the player's next request, or until the table moves on.
        """
        self._refusal = None
        try:
            request()
        except Stale:
            pass
        except Refused as refusal:
            self._refusal = Refusal(str(refusal))
        self.gather_messages()
        self.on_press.send()

    def change_slip(self, change: Callable[[Slip], Slip]) -> None:
        """Change the bets being made, unless the cards are already out."""
        if self.table.in_round:
            raise Stale("Bets are closed.")
        self._keep_slip(change(self.slip))

    def bet(self, round_: int, shown: Cents) -> None:
        """Place the slip's bets, provided that they come to the amount that was on the button."""
        if round_ != self.house.table(self.table_id).round + 1:
            raise Stale("Those cards have already been dealt.")
        if self.slip.problem:
            raise Refused(self.slip.problem)
        if shown != self.slip.total:
            pressed = f"The button said {dollars(shown)}, but your" if shown else "The button was out of date: your"
            raise Refused(
                f"{pressed} bets come to {dollars(self.slip.total)}. Nothing was staked: press again to bet that."
            )
        self.submit(PlaceBets(self._me, round_, self.slip.wagers))

    def type_amount(self, circle: str, text: str) -> None:
        """Put what was typed into the circle that it was typed for."""
        self.change_slip(lambda slip: slip.type(text, slip.named(circle)))

    def bet_as_typed(self, circle: str, text: str, round_: int, elsewhere: Cents) -> None:
        """Bet a typed amount, provided that the other circles still come to what the player saw."""
        self.type_amount(circle, text)
        self.bet(round_, elsewhere + self.slip.amount(self.slip.selected))

    def sit_out(self, round_: int) -> None:
        self.submit(SitOut(self._me, round_))

    def act(self, prompt: int, action: Action) -> None:
        self.submit(Act(self._me, prompt, action))

    def change_rules(self, rules: Rules) -> None:
        if rules != self.house.table(self.table_id).rules:
            self.submit(NewShoe(rules))

    def seat_companions(self, count: int) -> None:
        """Have this many bots at a private table."""
        self.submit(*seating(self.house.table(self.table_id), count))

    def rebuy(self) -> None:
        self.venue.rebuy()

    @property
    def _me(self) -> PlayerId:
        if self.player is None:
            raise Refused("Take a seat first.")
        return self.player

    def submit(self, *commands: Command | NewShoe) -> None:
        """Carry out the player's commands, within the limit on how fast they may come."""
        self._limit.admit()
        self.house.play(self.table_id, *commands, meanwhile=self.on_early.send)

    def _funds(self) -> Cents:
        return 0 if self.player is None else self.house.balance(self.player, self.house.scope(self.table_id))

    def _opening_slip(self) -> Slip:
        """Return the seat's latest bets as a slip. Chips that are on the felt are counted as the player's own."""
        seat = self.seat
        spots, last = (len(seat.spots), seat.last_wagers) if seat else (1, ())
        on_the_felt = sum(wager.total for wager in last) if seat and (seat.stakes or self.table.in_round) else 0
        return Slip.opening(self.table.rules, self.balance + on_the_felt, spots, last)

    def _fit_slip(self) -> None:
        self.slip = self.house.slips.find((self.table_id, self.player), self.table.round + 1) or self.slip
        if (self.slip.rules, self.slip.funds) != (self.table.rules, self.balance):
            self._keep_slip(self.slip.fitted(self.table.rules, self.balance))

    def _keep_slip(self, slip: Slip) -> None:
        self.slip = slip
        self.house.slips.keep((self.table_id, self.player), self.table.round + 1, slip)

    def _own_messages(self) -> list[Message]:
        about_bets = self.slip.message if self.offer.round is not None else None
        return [message for message in (about_bets, self._refusal) if message]

    def _catch_up(self) -> None:
        self.balance = self._funds()
        self.refresh()

    def _hear_of_slip(self, slip: Slip) -> None:
        if slip is not self.slip:  # it was changed in another tab
            self._hear(())

    def _hear(self, steps: Sequence[Step]) -> None:
        self.pending.extend(steps)
        if not self.pending:
            self._catch_up()
        self.on_news.send()
