"""One browser tab's engine object: the table as shown so far, the player's money, and the bet being made."""

from collections import deque
from collections.abc import Callable, Sequence

from engine.game.actions import Action
from engine.game.commands import Act, Bet, Command, SitOut
from engine.game.events import BetPlaced, PlayerId, Seat, transfer
from engine.game.money import DOLLAR, Cents, dollars, parse_dollars
from engine.game.offers import check_bet, legal
from engine.game.refusal import Refused, Stale
from engine.game.rules import Rules
from engine.game.table import Prompt, Step
from engine.house.bots import is_bot
from engine.house.companions import seating
from engine.house.house import House, NewShoe, Watcher
from engine.house.limits import ACTIONS_PER_SECOND, RateLimit
from engine.house.store.tables import TableId


class Visit:
    """New steps wait in `pending` until the screen asks for them, so a result never shows before its cards.

    A display, which only watches, has no player.
    """

    def __init__(self, house: House, table_id: TableId, player: PlayerId | None) -> None:
        self.house, self.table_id, self.player = house, table_id, player
        self.on_news: Callable[[], None] = lambda: None
        self.meanwhile: Watcher = lambda _: None  # see House.submit
        self.close = house.watch(table_id, self._hear)
        self.pending: deque[Step] = deque()
        self.table = house.table(table_id)
        self.balance = self._funds()
        self.stake = self.table.rules.min_bet * DOLLAR  # the bet being made, on each spot
        self.spots = 1
        self._rate = RateLimit(ACTIONS_PER_SECOND, 1, house.uptime)
        if self.seat and self.seat.last_stakes:
            self.stake, self.spots = self.seat.last_stakes[0], len(self.seat.last_stakes)
        self.draft(self.stake, self.spots)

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
    def phase(self) -> str:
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
    def most(self) -> Cents:
        """The largest bet on each spot that the limits and the balance allow; never below the minimum."""
        rules = self.table.rules
        return max(rules.min_bet, min(rules.max_bet, self.balance // DOLLAR // self.spots)) * DOLLAR

    @property
    def most_spots(self) -> int:
        affordable = self.balance // (self.table.rules.min_bet * DOLLAR)
        return max(1, min(len(self.seat.spots) if self.seat else 1, affordable))

    @property
    def companions(self) -> int:
        return sum(is_bot(seat.player) for seat in self.table.seats)

    def advance(self) -> Step:
        """Show one more step."""
        step = self.pending.popleft()
        self.table = step.table
        moved = transfer(step.event)
        if moved and moved[0] == self.player:
            self.balance += moved[1]
            if isinstance(step.event, BetPlaced):
                self.stake, self.spots = step.event.stakes[0], len(step.event.stakes)
        if not self.pending:
            self._catch_up()
        return step

    def draft(self, stake: Cents, spots: int) -> None:
        """Change the bet being made, held within the limits and the balance."""
        self.spots = max(1, min(spots, self.most_spots))
        self.stake = max(self.table.rules.min_bet * DOLLAR, min(stake, self.most))

    def read_bet(self, typed: str) -> Cents:
        stake = parse_dollars(typed)
        check_bet(self.table.rules, stake, self.spots, self.balance)
        return stake

    def bet(self, round_: int, typed: str) -> None:
        if round_ != self.house.table(self.table_id).round + 1:
            raise Stale("Those cards have already been dealt.")
        self._submit(Bet(self._me, round_, self.read_bet(typed), self.spots))

    def sit_out(self, round_: int) -> None:
        self._submit(SitOut(self._me, round_))

    def act(self, prompt: int, action: Action) -> None:
        self._submit(Act(self._me, prompt, action))

    def change_rules(self, rules: Rules) -> None:
        if rules != self.house.table(self.table_id).rules:
            self._submit(NewShoe(rules))

    def seat_companions(self, count: int) -> None:
        """Have this many bots at a private table."""
        self._submit(*seating(self.house.table(self.table_id), count))

    def rebuy(self) -> None:
        """A new bankroll at a private table."""
        table = self.house.table(self.table_id)
        if table.in_round or self._funds() >= table.rules.min_bet * DOLLAR:
            raise Stale(f"You still have {dollars(self._funds())} to play with.")
        self.house.buy_in(self.table_id, self._me, self.house.bankroll_for(table.rules))

    @property
    def _me(self) -> PlayerId:
        if self.player is None:
            raise Refused("Take a seat first.")
        return self.player

    def _submit(self, *commands: Command | NewShoe) -> None:
        if self._rate.exceeded(self.player):
            raise Refused(f"Too fast: the limit is {ACTIONS_PER_SECOND} actions a second.")
        self._rate.count(self.player)
        self.house.play(self.table_id, *commands, meanwhile=self.meanwhile)

    def _funds(self) -> Cents:
        return 0 if self.player is None else self.house.balance(self.player, self.house.scope(self.table_id))

    def _catch_up(self) -> None:
        self.balance = self._funds()
        if self.phase == "betting":
            self.draft(self.stake, self.spots)

    def _hear(self, steps: Sequence[Step]) -> None:
        self.pending.extend(steps)
        if not self.pending:
            self._catch_up()
        self.on_news()
