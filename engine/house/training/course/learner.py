"""One player's course, as the pages ask for it."""

from random import Random

from engine.analysis.strategy.thumbs import Thumbs, has_thumbs
from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.play.house import House
from engine.house.training.course import hands
from engine.house.training.course.bookmarks import Bookmarks
from engine.house.training.course.outline import START, TEST, Chapter, Outline, Standing, keep_standings, standings_of
from engine.house.training.course.quiz import Quiz
from engine.house.training.course.walkthrough import Walkthrough, steps_in
from engine.house.workers.jobs import Jobs


class Learner:
    """Reads and keeps a player's progress. The coroutines raise `Refused` without the solver.

    A chapter opens where it was left. One that was played to its end starts again, unless it is asked for `as_ended`.
    """

    def __init__(self, house: House, jobs: Jobs, bookmarks: Bookmarks, player: PlayerId) -> None:
        self._house, self._jobs, self._bookmarks, self._player = house, jobs, bookmarks, player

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
        return Outline(await thumbs_for(self._jobs, rules), self.standings)

    def has_begun(self, chapter: Chapter) -> bool:
        """Return whether the player has a place in a chapter of set hands."""
        return bool(self._bookmarks.walkthroughs.find((self._player, chapter.name)))

    def walkthrough(self, chapter: Chapter, *, as_ended: bool = False) -> Walkthrough:
        """Return a chapter's set hands, which keep their own bookmark."""
        places, player = self._bookmarks.walkthroughs, self._player
        steps = places.find((player, chapter.name)) or 0
        walk = Walkthrough(chapter, player, steps if as_ended or steps < steps_in(chapter) else 0)
        walk.on_press.subscribe(lambda: places.keep((player, chapter.name), walk.steps))
        return walk

    async def quiz(self, name: str, *, as_ended: bool = False) -> Quiz:
        """Return the hands of the chapter with this name. They are new ones if the player's table has changed."""
        kept = self._bookmarks.quizzes.find((self._player, name))
        if kept and kept.rules == self.table and (as_ended or not kept.finished):
            return kept
        return await self._new_quiz(name)

    def keep(self, quiz: Quiz) -> None:
        """Bookmark a quiz, and store what it shows if it is finished."""
        self._bookmarks.quizzes.keep((self._player, quiz.chapter.name), quiz)
        if quiz.finished and quiz.chapter == TEST:
            self._finish_test(quiz)
        elif quiz.finished:
            self.finish(quiz.chapter)

    def finish(self, chapter: Chapter) -> None:
        keep_standings(self._house.database, self._player, {chapter: "done"})

    async def _new_quiz(self, name: str) -> Quiz:
        rules, chance = self.table, Random()
        outline, chart = await self.outline(rules), await self._jobs.chart(rules)
        thumbs, seed = outline.thumbs, chance.getrandbits(32)
        if name == TEST.name:
            return Quiz(TEST, rules, thumbs, hands.last_test(rules, chart, thumbs, chance), seed)
        for number, chapter in enumerate([START, *outline.rules]):
            if chapter.name == name:
                return Quiz(chapter, rules, thumbs, hands.rule_set(rules, chart, thumbs.first(number), chance), seed)
        raise Refused(f"Your table needs only {len(thumbs.learned)} rules of thumb.")

    def _finish_test(self, test: Quiz) -> None:
        """Keep a pass, which stands for every rule. After a failure, mark the chapters to practise."""
        outline = Outline(test.thumbs, self.standings)
        changes: dict[Chapter, Standing]
        if test.failed:
            changes = dict.fromkeys(map(outline.teaching, test.broken), "practise")
        else:
            again = [chapter for chapter in outline.chapters if outline.standing(chapter) == "practise"]
            changes = dict.fromkeys([*again, START, *outline.rules, TEST], "done")
        keep_standings(self._house.database, self._player, changes)


async def thumbs_for(jobs: Jobs, rules: Rules) -> Thumbs:
    """Return the rules of thumb for a table of blackjack."""
    await jobs.chart(rules)
    return await jobs.run_short(_thumbs, rules)


def _thumbs(rules: Rules) -> Thumbs:
    from engine.analysis.strategy.basic import rules_of_thumb

    return rules_of_thumb(rules)
