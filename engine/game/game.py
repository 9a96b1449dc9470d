"""One player at a table in memory, for programs that play."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping
from reprlib import repr as brief

from engine.game.arguments import MAX_SEED, checked_action, checked_between, checked_rules, checked_side_bet
from engine.game.asked import Offered, Ranks, names_of
from engine.game.cards import Card, Counts
from engine.game.commands import Act, Command, PlaceBets, Shuffle, Sit
from engine.game.decide import decide
from engine.game.events import transfer
from engine.game.money import Cents, dollars, parse_dollars
from engine.game.offers import legal
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.game.shoe import Shoe, fingerprint
from engine.game.stack import parse_stack
from engine.game.table import Table
from engine.game.wager import Wager

_PLAYER, _SPOT = 1, 0


class Game:
    """One spot at a table, dealt and paid by the same code as the tables in the browser.

    The same `seed` gives the same shoes, and None gives new ones each time. `bankroll` is in dollars. The first shoe
    starts with the cards in `stack`. Whatever cannot be done raises ValueError, and changes nothing.

    >>> game = Game(Rules(), stack="Ks 6d 9h 10c 8s")
    >>> game.deal(10)
    >>> game.hand, game.upcard, game.offered
    ((10, 9), 6, {'hit', 'stand', 'double'})
    >>> game.act("stand")
    >>> game
    <Game: Ks 9h against 6d Tc 8s, balance $1,010>
    """

    def __init__(
        self, rules: Rules, seed: int | None = None, bankroll: int | str = 1000, *, stack: str | Iterable[str] = ""
    ) -> None:
        self._table, self._shoe = Table(rules=checked_rules(rules)), Shoe(b"", ())
        self._seed = secrets.randbelow(MAX_SEED) if seed is None else checked_between("seed", seed, 0, MAX_SEED)
        self._balance, self._shoes_opened = _cents("bankroll", bankroll), 0
        listed = isinstance(stack, Iterable) and not isinstance(stack, str)
        self._shuffle(parse_stack(" ".join(map(str, stack)) if listed else str(stack), rules))
        self._carry_out(Sit(_PLAYER, (_SPOT,)))

    def deal(self, bet: int | str, side_bets: Mapping[str, int | str] | None = None) -> None:
        """Bet whole dollars and deal a round. `side_bets` is such as `{"pairs": 5}`.

        A round that leaves no choice, such as a blackjack, is paid at once.
        """
        if self._table.in_round:
            raise Refused(f"Finish this round first. The actions on offer are {', '.join(self.offered)}.")
        if not isinstance(side_bets, Mapping | None):
            raise Refused(f'side_bets must be a dict such as {{"pairs": 5}}, not {brief(side_bets)}')
        wager = Wager(_cents("bet", bet))
        for name, stake in (side_bets or {}).items():
            wager = wager.with_side(checked_side_bet(name), _cents(name, stake) if stake else 0)
        self._play(PlaceBets(_PLAYER, self._table.round + 1, (wager,)))

    def act(self, action: str) -> None:
        """Take one of the actions on offer. After the last choice, the dealer plays and the round is paid."""
        if not (prompt := self._table.prompt_for(_PLAYER)):
            raise Refused("No hand is in play. Deal first.")
        self._play(Act(_PLAYER, prompt.id, checked_action(action)))

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def balance(self) -> Cents:
        """Return the player's money in cents, less whatever is staked on the round in play."""
        return self._balance

    @property
    def offered(self) -> Offered:
        """Return the actions that the rules allow and the balance covers. Between rounds there are none."""
        return self._offered

    @property
    def hand(self) -> tuple[int, ...]:
        """Return the ranks of the hand to be played, from 1 (ace) to 10, or between rounds those of the last hand."""
        prompt = self._table.prompt_for(_PLAYER)
        return Ranks(self._table.decision(_SPOT, prompt.hand if prompt else -1)) if self._table.spots else ()

    @property
    def upcard(self) -> int | tuple[int, ...] | None:
        """Return the rank of the dealer's upcard, or in Double Exposure both ranks. Before any deal it is None."""
        if not self._table.spots:
            return None
        return self._table.dealer.points[:2] if self.rules.variant.exposed else self._table.upcard

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Return the cards, such as "Kh", of each of the player's hands. They stay until the next deal."""
        return tuple(hand.cards for spot in self._table.spots for hand in spot.hands)

    @property
    def dealer(self) -> tuple[Card, ...]:
        """Return the dealer's cards that are face up. They stay until the next deal."""
        return self._table.dealer.cards

    @property
    def unseen(self) -> Counts:
        """Return how many aces, twos ... nines and ten-values have not been seen, the hole card among them.

        The shoe is shuffled as soon as its last round ends, so between rounds these are the cards to bet on.
        """
        return self._table.unseen

    def __repr__(self) -> str:
        hands = " | ".join(" ".join(cards) for cards in self.hands)
        felt = f"{hands} against {' '.join(self.dealer)}, " if hands else ""
        return f"<Game: {felt}balance {dollars(self._balance)}>"

    def _play(self, command: Command) -> None:
        self._carry_out(command)
        if not self._table.fingerprint:
            self._shuffle()

    def _shuffle(self, stack: tuple[Card, ...] = ()) -> None:
        self._shoes_opened += 1
        secret = hashlib.sha256(f"{self._seed}:{self._shoes_opened}".encode()).digest()
        self._carry_out(Shuffle(self.rules, fingerprint(secret), set_deal=bool(stack)))
        self._shoe = Shoe.shuffle(secret, self.rules, stack)

    def _carry_out(self, command: Command) -> None:
        steps = decide(self._table, command, self._shoe, {_PLAYER: self._balance})
        self._table = steps[-1].table
        self._balance += sum(moved[1] for step in steps if (moved := transfer(step.event)))
        prompt = self._table.prompt_for(_PLAYER)
        self._offered = names_of(legal(self._table, prompt, self._balance) if prompt else frozenset())


def _cents(name: str, amount: object) -> Cents:
    try:
        return parse_dollars(str(amount))
    except Refused as refusal:
        raise Refused(f"{name}: {refusal}") from None
