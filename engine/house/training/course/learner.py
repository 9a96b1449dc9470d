"""One player's course, as the pages ask for it."""

from random import Random

from engine.analysis.strategy.thumbs import Thumbs, has_thumbs
from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.play.house import House
from engine.house.training.course import hands
from engine.house.training.course.outline import START, TEST, Chapter, Outline, Standing, keep_standings, standings_of
from engine.house.training.course.quiz import Quiz
from engine.house.workers.jobs import Jobs


class Learner:
    """Reads and keeps a player's progress. The coroutines raise `Refused` without the solver."""

    def __init__(self, house: House, jobs: Jobs, player: PlayerId) -> None:
        self._house, self._jobs, self._player = house, jobs, player

    @property
    def table(self) -> Rules:
        """Return the rules that strategy is taught for: the player's own, or Classic if theirs are another game's."""
        rules = self._house.table(self._player).rules
        return rules if has_thumbs(rules) else Rules()

    @property
    def standings(self) -> dict[str, Standing]:
        return standings_of(self._house.database, self._player)

    def version(self) -> object:
        """Return a value that changes with the player's progress or rules."""
        return self._house.table(self._player).rules, self.standings

    async def outline(self, rules: Rules) -> Outline:
        await self._jobs.chart(rules)
        return Outline(await self._jobs.run_short(_thumbs, rules), self.standings)

    async def quiz(self, name: str) -> tuple[Chapter, Thumbs, Quiz]:
        """Return the chapter of this name, all of the table's rules of thumb, and a new set of hands for it."""
        rules, chance = self.table, Random()
        outline, chart = await self.outline(rules), await self._jobs.chart(rules)
        thumbs, sets = outline.thumbs, [START, *outline.rules]
        if name == TEST.name:
            return TEST, thumbs, Quiz(rules, chart, hands.last_test(rules, chart, thumbs, chance), chance)
        for number, chapter in enumerate(sets):
            if chapter.name == name:
                exercises = hands.rule_set(rules, chart, thumbs.first(number), chance)
                return chapter, thumbs, Quiz(rules, chart, exercises, chance)
        raise Refused(f"Your table needs only {len(thumbs.learned)} rules of thumb.")

    def finish(self, chapter: Chapter) -> None:
        keep_standings(self._house.database, self._player, {chapter: "done"})

    def finish_test(self, thumbs: Thumbs, quiz: Quiz) -> None:
        """Keep a pass, which stands for every rule. After a failure, mark the chapters to practise."""
        outline = Outline(thumbs, self.standings)
        changes: dict[Chapter, Standing]
        if passes(quiz):
            again = [chapter for chapter in outline.chapters if outline.standing(chapter) == "practise"]
            changes = dict.fromkeys([*again, START, *outline.rules, TEST], "done")
        else:
            changes = dict.fromkeys(map(outline.teaching, quiz.broken), "practise")
        keep_standings(self._house.database, self._player, changes)


def passes(test: Quiz) -> bool:
    return sum(test.marks) >= hands.TEST_PASS_MARK


def _thumbs(rules: Rules) -> Thumbs:
    from engine.analysis.strategy.basic import rules_of_thumb

    return rules_of_thumb(rules)
