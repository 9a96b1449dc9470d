"""What a player knows of the chart, and which square to ask next, by spaced repetition (FSRS)."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Literal

import fsrs

from engine.analysis.strategy.chart import Chart, Section, Square, columns_of
from engine.analysis.strategy.examples import hands_on
from engine.game.actions import Decision
from engine.game.events import PlayerId
from engine.game.rules import Rules
from engine.house.store.database import Database

Level = Literal["missed", "learning", "known"]
Cause = Literal["table", "missed", "due", "new", "early"]  # why a square is asked

QUICK_SECONDS = 4  # a right answer within this, at first sight, was already known
KNOWN_DAYS = 7  # a square is known once it should be remembered for this long
_STEPS = (timedelta(seconds=20), timedelta(minutes=3))
_SCHEDULER = fsrs.Scheduler(learning_steps=_STEPS, relearning_steps=_STEPS, enable_fuzzing=False)
_BORDER_WEIGHT = 10
_EARLY_CHOICE = 12


@dataclass(frozen=True, slots=True)
class Memory:
    card: fsrs.Card
    missed: bool  # the last time
    cards: int  # in the hand last asked; 0 if that was at a table

    @property
    def level(self) -> Level:
        if self.missed:
            return "missed"
        return "known" if (self.card.stability or 0) >= KNOWN_DAYS else "learning"

    def due(self, now: float) -> bool:
        return not self.cards or self.card.due.timestamp() <= now


@dataclass(frozen=True, slots=True)
class DueSquare:
    """A square to ask next, and why it was chosen."""

    square: Square
    cause: Cause
    hands: tuple[Decision, ...]  # any of which will do


@dataclass(frozen=True, slots=True)
class Mastery:
    """How much of a chart a player knows."""

    levels: Mapping[Square, Level]  # of the squares that have been asked
    squares: int  # that can be asked
    to_review: int

    def count(self, level: Level) -> int:
        return sum(each == level for each in self.levels.values())


class Repetition:
    """One player's study of one chart. `slips` are the squares missed at a table, each with the latest time."""

    def __init__(
        self, database: Database, player: PlayerId, rules: Rules, chart: Chart, slips: Mapping[Square, float]
    ) -> None:
        self._database, self._player, self.rules, self._slips = database, player, rules, slips
        self._chart = chart
        self.plays = {place: cell.code for place, cell in chart.cells.items() if hands_on(rules, place)}

    def memories(self) -> dict[Square, Memory]:
        """Return the memory of each square that has been asked.

        A slip since the last review counts as a wrong answer, but is stored only with the next answer.
        """
        query = """SELECT section, row, upcard, play, cards, missed, state, step, stability, difficulty, reviewed, due
                   FROM memories WHERE player = ?"""
        found = {}
        for row in self._database.run(query, (self._player,)):
            place, (play, cards, missed, state, step, stability, difficulty, reviewed, due) = Square(*row[:3]), row[3:]
            if self.plays.get(place) == play:
                card = fsrs.Card(0, fsrs.State(state), step, stability, difficulty, _time(due), _time(reviewed))
                found[place] = Memory(card, bool(missed), cards)
        for place, at in self._slips.items():
            last = found[place].card.last_review if place in found else None
            if place in self.plays and (not last or last < _time(at)):
                found[place] = Memory(_review(found.get(place), fsrs.Rating.Again, at), missed=True, cards=0)
        return found

    def mastery(self, now: float) -> Mastery:
        memories = self.memories()
        to_review = sum(memory.missed or memory.due(now) for memory in memories.values())
        return Mastery({place: memory.level for place, memory in memories.items()}, len(self.plays), to_review)

    def next(self, now: float, chance: Random, section: Section | None = None, last: Square | None = None) -> DueSquare:
        """Choose a square other than `last`: a mistake, else one that is due, else a new one, else one due soon."""
        memories = self.memories()
        squares = [place for place in self.plays if section in (None, place.section) and place != last]
        seen = sorted((place for place in squares if place in memories), key=lambda place: memories[place].card.due)
        due = [place for place in seen if memories[place].due(now)]
        cause: Cause
        if missed := [place for place in due if memories[place].missed]:
            place = missed[-1]
            cause = "missed" if memories[place].cards else "table"
        elif due:
            place, cause = due[0], "due"
        elif new := [place for place in squares if place not in memories]:
            place, cause = chance.choices(new, [_BORDER_WEIGHT if self._borders(each) else 1 for each in new])[0], "new"
        else:
            place, cause = chance.choice(seen[:_EARLY_CHOICE]), "early"
        return DueSquare(place, cause, self._hands(place, memories.get(place), chance))

    def record(self, place: Square, cards: int, *, right: bool, seconds: float, now: float) -> None:
        memory = self.memories().get(place)
        rating = fsrs.Rating.Good if right else fsrs.Rating.Again
        if right and not memory and seconds <= QUICK_SECONDS:
            rating = fsrs.Rating.Easy
        card = _review(memory, rating, now)
        state = (card.state.value, card.step, card.stability, card.difficulty, now, card.due.timestamp())
        with self._database.transaction():
            self._database.run(
                "REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (self._player, *place, self.plays[place], cards, not right, *state),
            )

    def _borders(self, place: Square) -> bool:
        """Return whether a neighbouring square has another play. Those are the squares that take learning."""
        columns = columns_of(self.rules)
        column = columns.index(place.upcard)
        beside = [place._replace(upcard=upcard) for upcard in columns[max(0, column - 1) : column + 2]]
        beside += [place._replace(row=place.row + step) for step in (-1, 1)]
        return any(self.plays.get(each, self.plays[place]) != self.plays[place] for each in beside)

    def _hands(self, place: Square, memory: Memory | None, chance: Random) -> tuple[Decision, ...]:
        """Return hands to ask a square with, in any order.

        They have two cards at first. Later they may have more, where that changes the play.
        """
        size = 2
        if memory and memory.missed and memory.cards:
            size = memory.cards
        elif memory:
            size = chance.choice((2, *self._chart.cells[place].sizes))
        hands = hands_on(self.rules, place)
        hands = [hand for hand in hands if len(hand.cards) == size] or hands
        return tuple(chance.sample(hands, len(hands)))


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _review(memory: Memory | None, rating: fsrs.Rating, at: float) -> fsrs.Card:
    return _SCHEDULER.review_card(memory.card if memory else fsrs.Card(0), rating, _time(at))[0]
