"""One player's training, as the pages ask for it: their progress, and a new drill."""

from dataclasses import replace
from random import Random

from engine.analysis.counting import ladder
from engine.analysis.counting.ladder import RUNGS, Syllabus
from engine.analysis.counting.systems import SYSTEMS, signed
from engine.analysis.strategy.chart import Section
from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.counting.in_force import plan_in_force
from engine.house.counting.methods import chosen_method
from engine.house.history.historian import Historian
from engine.house.history.record import Record
from engine.house.play.house import House
from engine.house.training.repetition import Mastery, Repetition
from engine.house.training.rung import RungDrill
from engine.house.training.scores import Score, best_score
from engine.house.training.strategy import StrategyDrill, best_streak
from engine.house.workers.jobs import Jobs


class Trainer:
    """Reads a player's progress and makes their drills. The coroutines raise `Refused` without the solver."""

    def __init__(self, house: House, jobs: Jobs, historian: Historian, player: PlayerId) -> None:
        self._house, self._jobs, self._historian, self._player = house, jobs, historian, player

    @property
    def best_streak(self) -> int:
        return best_streak(self._house, self._player)

    def counting(self) -> tuple[Syllabus, str]:
        """Return the way that the player counts, and the name that its scores are kept under.

        A plan in force gives its own system and deviations. Otherwise there are none yet: see `with_deviations`.
        Counting is blackjack's, so a player who sits at another game drills it under Classic.
        """
        house, player = self._house, self._player
        method = chosen_method(plan_in_force(house.database, player), house.preferences.of(player))
        system, indices = method.system, method.plan_indices
        rules = house.table(player).rules
        syllabus = Syllabus(
            rules if rules.countable else Rules(),
            system,
            method.rounding,
            deviations=indices or (),
            planned=indices is not None,
            ace_side_count=method.ace_side_count,
            deck_estimate=method.deck_estimate,
        )
        known = (key for key, each in SYSTEMS.items() if each.tags == system.tags)
        return syllabus, next(known, " ".join(map(signed, system.tags)))

    def best_runs(self) -> dict[str, Score | None]:
        """Return the best score on each rung of the ladder, for the way that the player counts."""
        _, scored_as = self.counting()
        return {key: best_score(self._house.database, self._player, key, scored_as) for key in RUNGS}

    def version(self) -> object:
        """Return a value that changes with the player's progress, rules or plan, and as squares fall due."""
        house, player = self._house, self._player
        query = "SELECT max(reviewed), count(*), sum(due <= ?) FROM memories WHERE player = ?"
        memories = house.database.run(query, (house.now(), player)).fetchone()
        played = Record(house, self._historian, player).version()
        return memories, played, self.counting(), self.best_runs(), self.best_streak

    async def mastery(self) -> Mastery:
        return (await self._repetition()).mastery(self._house.now())

    async def strategy_drill(self, section: Section | None) -> StrategyDrill:
        """Return a drill on one section of the chart, or with None on all of it."""
        return StrategyDrill(self._house, self._jobs, self._player, await self._repetition(), section, Random())

    def rung_drill(self, key: str, syllabus: Syllabus) -> RungDrill:
        return RungDrill(self._house, self._player, key, syllabus, self.counting()[1], Random())

    async def with_deviations(self, syllabus: Syllabus) -> Syllabus:
        """Return the syllabus with the chart for its rules, and the plan's deviations or else derived ones."""
        syllabus = replace(syllabus, chart=await self._jobs.chart(syllabus.rules))
        return await self._jobs.run_long(_teaching_plan if syllabus.planned else _with_deviations, syllabus)

    async def _repetition(self) -> Repetition:
        rules = self._house.table(self._player).rules
        chart, slips = (
            await self._jobs.chart(rules),
            await self._historian.missed_squares(self._player, game=rules.game),
        )
        return Repetition(self._house.database, self._player, rules, chart, slips)


def _with_deviations(syllabus: Syllabus) -> Syllabus:
    from engine.analysis.counting.indices import deviations

    return ladder.teaching(syllabus, deviations(syllabus.rules, syllabus.system, syllabus.rounding))


def _teaching_plan(syllabus: Syllabus) -> Syllabus:
    """Drill a plan's deviations. Of more than one lesson holds, a new choice is drawn each time."""
    indices = syllabus.deviations
    taught = ladder.teaching(syllabus, Random().sample(indices, len(indices))).taught
    if not taught:
        raise Refused("Your plan has no deviations to drill. Choose some in the lab, or end the plan at your table.")
    return replace(syllabus, taught=sorted(taught, key=indices.index))
