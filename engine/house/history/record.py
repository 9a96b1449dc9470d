"""One player's history, as the pages ask for it. Reading it needs neither the solver nor room on the disk."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress

from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.house.counting.display import count_hidden
from engine.house.history import erasing, report
from engine.house.history.audit import ShoeDetails, story
from engine.house.history.digest import behind
from engine.house.history.historian import Historian
from engine.house.history.replay import Replay, find
from engine.house.history.report import Totals, View
from engine.house.history.selection import Overview, RoundPage, Selection
from engine.house.play.house import House, NewShoe
from engine.house.store.players import FIRST_PLAYER_ID
from engine.house.store.tables import TableId

_PATIENCE_SECONDS = 1


class Record:
    def __init__(self, house: House, historian: Historian, player: PlayerId) -> None:
        self._house, self._historian, self._player = house, historian, player

    def view(self, selection: Selection) -> View:
        """Return which rounds a selection means just now, with the standard that the player has chosen."""
        standard = self._house.preferences.of(self._player).standard
        since = report.start_of(selection.period, self._house.now())
        return View(self._player, standard, since, selection.scope, selection.game)

    def version(self) -> object:
        """Return a value that changes with the player's chips, and as each of their rounds, shoes and days ends."""
        query = """SELECT table_id, seq,
                          (SELECT min(seq) FROM events
                           WHERE table_id = last.table_id AND seq > last.seq AND kind = 'end'),
                          (SELECT min(seq) FROM shoes WHERE table_id = last.table_id AND seq > last.seq)
                   FROM (SELECT tables.id AS table_id,
                                (SELECT max(seq) FROM ledger WHERE purse = purses.id AND table_id = tables.id) AS seq
                         FROM purses, tables WHERE player = ?1 AND (tables.id = ?1 OR tables.id < ?2)) AS last
                   WHERE seq NOT NULL"""
        stakes = self._house.database.run(query, (self._player, FIRST_PLAYER_ID)).fetchall()
        balances = self._house.database.run("SELECT balance FROM purses WHERE player = ?", (self._player,)).fetchall()
        return stakes, balances, report.start_of("today", self._house.now())

    async def catch_up(self) -> None:
        """Index and grade every round that has ended, or raise `Refused` to say what is missing and why."""
        await self._list_all("Some of your rounds are missing here.")
        try:
            await self._historian.grade_rounds(self._player)
        except Refused as refusal:
            raise Refused(f"All of your rounds are here, but the latest are not graded yet. {refusal}") from refusal

    async def is_listed(self) -> bool:
        """Return whether every round that has ended is in the index already."""
        return not await self._historian.read(behind, self._player, False)

    async def totals(self, selection: Selection) -> Totals:
        return await self._historian.read(report.totals, self.view(selection))

    async def overview(self, selection: Selection) -> Overview:
        return await self._historian.read(Overview.read, self.view(selection))

    async def listing(self, selection: Selection) -> RoundPage:
        return await self._historian.read(RoundPage.read, self.view(selection), selection.kind, selection.page)

    async def csv(self) -> AsyncIterator[str]:
        """Return every round as pieces of CSV, or raise `Refused` if some cannot be read. Grades may be missing."""
        await self._list_all("Your history cannot be exported in full.")
        await _briefly(self._historian.grade_rounds(self._player))
        return self._historian.csv(self._player, self.view(Selection()).standard)

    async def replay(self, table_id: TableId, seq: int) -> Replay | None:
        """Return the round that ended at this seq, if the player had a part in it."""
        await _briefly(self._historian.list_rounds(self._player))  # for the rounds either side
        return await self._historian.read(find, self._player, table_id, seq)

    def hides_count(self, replay: Replay) -> bool:
        """Return whether a round is from the shoe in play at the player's own table, whose count is hidden."""
        live = self._house.table(self._player).fingerprint == replay.round.table.fingerprint
        return live and count_hidden(self._house, self._player)

    async def shoe(self, fingerprint: str) -> ShoeDetails | None:
        """Return the story of the shoe with this fingerprint. A newcomer's own is stored first, to keep its promise."""
        if self._house.table(self._player).fingerprint == fingerprint:
            self._house.store_own_table(self._player)
        return await self._historian.read(story, fingerprint, self._player)

    def retire_shoe(self, fingerprint: str) -> None:
        """Retire the shoe at the player's own table so that it can be checked, if it still has this fingerprint."""
        table = self._house.table(self._player)
        if table.fingerprint != fingerprint:
            return
        if table.in_round:
            raise Refused("Finish the round at your table first: the rest of it is still in this shoe.")
        if not table.dealt:
            raise Refused("No card has been dealt from this shoe yet, so there is nothing to check.")
        self._house.submit(self._player, NewShoe(table.rules))

    async def erase(self, everything: bool) -> None:
        """Start afresh or, with `everything`, delete the player."""
        await erasing.erase(self._house, self._historian, self._player, everything=everything)

    async def _list_all(self, otherwise: str) -> None:
        try:
            await self._historian.list_rounds(self._player)
            await self._historian.check_whole(self._player)
        except Refused as refusal:
            raise Refused(f"{otherwise} {refusal}") from refusal


async def _briefly(indexing: Awaitable[None]) -> None:
    """Let the index catch up for a moment, if it can. The batches that are finished by then are kept."""
    with suppress(TimeoutError, Refused):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await indexing
