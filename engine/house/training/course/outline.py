"""The course's chapters in their order, and how far a player has got with them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.analysis.strategy.thumbs import NO_INSURANCE, Thumb, Thumbs
from engine.game.events import PlayerId
from engine.house.store.database import Database

Standing = Literal["done", "practise"]  # a chapter that has not been finished has neither


class Chapter(NamedTuple):
    name: str  # in its address
    thumb: Thumb | None = None  # the rule that it teaches

    @property
    def key(self) -> str:
        """Return what progress is stored under. A rule's carries over to any table that has the same rule."""
        return self.thumb.key if self.thumb else self.name


BASICS = (Chapter("aim"), Chapter("dealer"), Chapter("choices"))
START, TEST, CASINO = Chapter("start"), Chapter("test"), Chapter("casino")
OTHER_GAMES = (Chapter("spanish-21"), Chapter("free-bet"), Chapter("double-exposure"))  # each named for its preset


@dataclass(frozen=True, slots=True)
class Outline:
    """One player's course, for one table's rules of thumb."""

    thumbs: Thumbs
    standings: Mapping[str, Standing]

    @property
    def rules(self) -> list[Chapter]:
        return [Chapter(f"rule-{number}", thumb) for number, thumb in enumerate(self.thumbs.learned, 1)]

    @property
    def chapters(self) -> list[Chapter]:
        """Return the way from the first hand to a casino. The other games lie off it."""
        return [*BASICS, START, *self.rules, TEST, CASINO]

    @property
    def learned(self) -> Thumbs:
        """Return the rules that the player has been through, and has not since broken in a failed test."""
        return Thumbs(tuple(thumb for thumb in self.thumbs.learned if self.standings.get(thumb.key) == "done"))

    @property
    def next(self) -> Chapter | None:
        """Return a chapter to practise, or else the one after the furthest that is done, or else an untaken test.

        For a player who learned at another table, the rules that differ at this one come last.
        """
        chapters = self.chapters
        begun = [number for number, chapter in enumerate(chapters) if self.standing(chapter)]
        again = [chapter for chapter in chapters if self.standing(chapter) == "practise"]
        skipped = [] if self.standing(TEST) else [TEST]
        learned_elsewhere = self.standings.keys() - {chapter.key for chapter in (*chapters, *OTHER_GAMES)}
        differing = [chapter for chapter in self.rules if learned_elsewhere and not self.standing(chapter)]
        return next(iter([*again, *chapters[max(begun, default=-1) + 1 :], *skipped, *differing]), None)

    def standing(self, chapter: Chapter) -> Standing | None:
        return self.standings.get(chapter.key)

    def teaching(self, thumb: Thumb) -> Chapter:
        """Return the chapter that teaches a rule."""
        elsewhere = BASICS[-1] if thumb == NO_INSURANCE else START
        return next((chapter for chapter in self.rules if chapter.thumb == thumb), elsewhere)


def standings_of(database: Database, player: PlayerId) -> dict[str, Standing]:
    return dict(database.run("SELECT chapter, standing FROM chapters WHERE player = ?", (player,)).fetchall())


def keep_standings(database: Database, player: PlayerId, standings: Mapping[Chapter, Standing]) -> None:
    with database.transaction():
        for chapter, standing in standings.items():
            database.run("REPLACE INTO chapters VALUES (?, ?, ?)", (player, chapter.key, standing))
