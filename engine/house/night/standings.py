"""The standings of the latest night: counted from the ledger while it is played, and read from its results after."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.game.events import PlayerId, RoundEnded
from engine.game.money import DOLLAR, Cents
from engine.game.table import Step
from engine.house.night import raffle, results
from engine.house.night.nights import Nights
from engine.house.night.results import FORMER_GUEST, StandingsRow
from engine.house.night.terms import Night
from engine.house.play.house import House
from engine.house.room.guests import Guests
from engine.house.room.table import FIRST_TABLE, OpenTables
from engine.house.store.purses import Scope

_ACCOUNT = """
    SELECT balance - total(cents) FILTER (WHERE ledger.table_id IS NULL),
           count(*) FILTER (WHERE ledger.table_id IS NULL) - 1,
           count(*) FILTER (WHERE events.kind = 'bet') - count(*) FILTER (WHERE events.kind = 'returned')
    FROM purses JOIN ledger ON purse = purses.id LEFT JOIN events USING (table_id, seq)
    WHERE player = ? AND scope = ?
"""


class _GuestPurse(NamedTuple):
    """A guest's purse as it stood after their last finished round."""

    net: Cents
    rebuys: int
    rounds: int


class Standings:
    """The night's standings, which a call returns best first. After a round, only its guests are counted again."""

    def __init__(self, house: House, tables: OpenTables, guests: Guests, nights: Nights) -> None:
        self._house, self._tables, self._guests, self._nights = house, tables, guests, nights
        self._accounts: dict[PlayerId, dict[Scope, _GuestPurse]] = {}
        self._ranked: list[StandingsRow] | None = None
        self._lines: dict[PlayerId | None, StandingsRow] = {}

    def __call__(self) -> list[StandingsRow]:
        if self._ranked is None:
            self._ranked = self._rank()
            self._lines = {row.player: row for row in self._ranked}
        return self._ranked

    def of(self, player: PlayerId) -> StandingsRow | None:
        """Return one guest's line."""
        return self._lines.get(player) if self() else None

    def hear(self, steps: Sequence[Step]) -> None:
        for step in steps:
            if isinstance(step.event, RoundEnded):
                self.recount(spot.player for spot in step.table.spots)

    def recount(self, players: Iterable[PlayerId]) -> None:
        """Note that these guests' purses or names have changed."""
        for player in players:
            self._accounts.pop(player, None)
        self.reread()

    def reread(self) -> None:
        """Note that the night, its results or any name may have changed."""
        self._ranked = None

    def _rank(self) -> list[StandingsRow]:
        if not (night := self._nights.latest):
            return []
        if night.stage in ("playing", "last-hand"):
            return self._counted(night)
        frozen = results.frozen(self._house.database, night.scope)
        return self._with_final(night, frozen) if night.stage == "final" else frozen

    def _counted(self, night: Night) -> list[StandingsRow]:
        """Rank by score, then by fewer rebuys, then by more rounds played, then by who sat down first."""
        rows = []
        query = "SELECT player FROM purses WHERE scope = ? ORDER BY id"
        for (player,) in self._house.database.run(query, (night.scope,)).fetchall():
            name = self._guests.name(player)
            if name == "" or self._guests.is_walk_up(player) or player in night.struck:
                continue  # play at a screen comes with a fresh stack every time, so it never counts
            net, rebuys, rounds = self._account(player, night.scope)
            score = night.stack + net
            tickets = raffle.tickets(night.raffle, score, rounds) if night.raffle else None
            rows.append(
                StandingsRow(
                    None, player if name else None, name or FORMER_GUEST, score, net, rebuys, rounds, None, tickets
                )
            )
        rows.sort(key=lambda row: (row.rounds < night.least_rounds, -row.score, row.rebuys, -row.rounds))
        return results.numbered(rows, night.least_rounds)

    def _with_final(self, night: Night, frozen: Sequence[StandingsRow]) -> list[StandingsRow]:
        """Put the finalists first: by chips less the minimum bet for each hand missed, then hands, then the night.

        One who has played no hand ranks below those who have.
        """
        assert night.final
        table, after = self._house.table(FIRST_TABLE), night.final.after_round
        if after is None:
            return list(frozen)
        hands = table.round - after - (1 if table.in_round else 0)
        finalists, others = [], []
        for row in frozen:
            if row.player is None or row.player not in night.finalists:
                others.append(row)
                continue
            net, _, played = self._account(row.player, night.final_scope)
            score = max(0, night.stack + net - (hands - played) * table.rules.min_bet * DOLLAR)
            finalists.append((played, row._replace(final_score=score)))
        finalists.sort(key=lambda each: (not each[0], -each[1].deciding_score, -each[0]))
        return results.numbered([*(row for _, row in finalists), *others], night.least_rounds)

    def _account(self, player: PlayerId, scope: Scope) -> _GuestPurse:
        accounts = self._accounts.setdefault(player, {})
        if scope not in accounts:
            net, rebuys, bets = self._house.database.run(_ACCOUNT, (player, scope)).fetchone()
            unsettled = self._unsettled(player, scope)
            accounts[scope] = _GuestPurse(int(net or 0) + sum(unsettled), rebuys, bets - len(unsettled))
        return accounts[scope]

    def _unsettled(self, player: PlayerId, scope: Scope) -> list[Cents]:
        """Return what each of a guest's bets that wait for a deal, or are in play, has taken from their purse."""
        taken = []
        for table in (self._house.table(each) for each in self._tables if self._house.scope(each) == scope):
            if (seat := table.seat(player)) and seat.stakes:
                taken.append(seat.staked)
            if table.in_round and (spots := table.spots_of(player)):
                taken.append(-sum(spot.net for spot in spots))
        return taken
