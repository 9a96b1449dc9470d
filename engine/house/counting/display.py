"""What is stored of the count on display at a player's own table, so that every tab and every reload shows the same."""

from typing import NamedTuple

from engine.game.events import PlayerId
from engine.house.counting.attempts import under_test
from engine.house.play.house import House
from engine.house.store.database import Database


class CountMemory(NamedTuple):
    """Whether the count is covered, and how the surprise checks stand. The fields are columns of `count_displays`."""

    covered: bool = False  # by the player, while checks are off
    look_round: int | None = None  # the round for which it is uncovered, while checks are on
    check_round: int | None = None  # after which the count is next asked for; None while checks are off
    correct: int = 0  # of the checks since they were turned on
    asked: int = 0
    answered_seq: int | None = None  # of the table at the latest answer, until its verdict is put away
    said: float | None = None  # that answer; None if the player had lost the count

    def hides_count(self, round_: int) -> bool:
        """Return whether the player is keeping the count for themselves in this round."""
        return bool(self.covered) if self.check_round is None else self.look_round != round_


def recall(database: Database, player: PlayerId) -> CountMemory:
    row = database.run("SELECT * FROM count_displays WHERE player = ?", (player,)).fetchone()
    return CountMemory._make(row[1:]) if row else CountMemory()


def count_hidden(house: House, player: PlayerId) -> bool:
    """Return whether nothing may tell a player the count of their own shoe: it is covered, or they are in a test."""
    database = house.database
    return recall(database, player).hides_count(house.table(player).round) or under_test(database, player)


def remember(house: House, player: PlayerId, memory: CountMemory) -> None:
    """Store this, and tell the player's tabs."""
    with house.database.transaction():
        house.database.run("REPLACE INTO count_displays VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (player, *memory))
    house.tell(player)
