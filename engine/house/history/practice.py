"""A past position dealt again on a store in memory. It is built from public events, so it cannot know the real shoe."""

import secrets
from dataclasses import replace

from engine.game import events as e
from engine.game.cards import Card
from engine.game.events import PlayerId
from engine.game.shoe import SECRET_BYTES, Shoe, fingerprint, shuffled
from engine.game.table import Step, Table
from engine.house.history.replay import Replay
from engine.house.history.rounds import Move
from engine.house.play import bots
from engine.house.play.house import MAX_BANKROLL, Defaults, House
from engine.house.store.database import Database


class Practice:
    """A separate `House` in memory, whose one table has the player's id. Bots take over everyone else's hands."""

    def __init__(self, replay: Replay, move: Move, player: PlayerId, charts: bots.Charts) -> None:
        self._steps = [*replay.earlier, *(step for step in replay.round.steps if step.table.seq < move.seq)]
        self._player, self._peeked = player, any(isinstance(step.event, e.Peeked) for step in self._this_round)
        self.house = House(Database.in_memory(), Defaults(bankroll=MAX_BANKROLL), charts=charts)
        self.deal()

    @property
    def _this_round(self) -> list[Step]:
        return [step for step in self._steps if step.table.round == self._steps[-1].table.round]

    def deal(self) -> None:
        """Lay the position out, with the unseen cards in a new order."""
        table, latest = _with_bots(self._steps[-1].table, self._player), self.house.table(self._player)
        seen = [step.event.card for step in self._steps if isinstance(step.event, e.CardDealt | e.HoleShown)]
        unseen = list(table.unseen_cards.elements())
        if table.hole is not None:
            possible = [card for card in unseen if not (self._peeked and _makes_blackjack(table, card))]
            seen.insert(table.hole, hole := secrets.choice(possible))
            unseen.remove(hole)
        secret = secrets.token_bytes(SECRET_BYTES)
        # Numbers only go up, so that a press meant for the last try is stale.
        shift = latest.seq
        prompts = tuple(replace(prompt, id=prompt.id + shift) for prompt in table.prompts)
        table = table._replace(seq=table.seq + shift, round=latest.round + 1, prompts=prompts)
        table = table._replace(fingerprint=fingerprint(secret), set_deal=False)
        order = (*seen, *shuffled(unseen, secret, "practice"))
        self.house.lay_out(self._player, table, Shoe(secret, order, table.rules.pack))

    def close(self) -> None:
        self.house.database.close()


def _makes_blackjack(table: Table, hole: Card) -> bool:
    return table.dealer._replace(cards=(*table.dealer.cards, hole)).blackjack


def _with_bots(table: Table, player: PlayerId) -> Table:
    stand_in = {spot.player: bots.bot_at(spot.number) for spot in table.spots} | {player: player}
    return table._replace(
        seats=tuple(replace(seat, player=stand_in[seat.player]) for seat in table.seats if seat.player in stand_in),
        spots=tuple(spot._replace(player=stand_in[spot.player]) for spot in table.spots),
        prompts=tuple(replace(prompt, player=stand_in[prompt.player]) for prompt in table.prompts),
    )
