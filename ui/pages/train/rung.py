"""One rung of the counting ladder: its lesson, a run of questions, and the result."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from nicegui import background_tasks

from engine.analysis.counting import ladder
from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.ladder import RUNGS, Question
from engine.analysis.counting.systems import SYSTEMS, Rounding, System, signed
from engine.analysis.strategy.chart import Chart
from engine.game.actions import Action
from engine.game.cards import card_name
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.game.table import Table
from engine.house.training.scores import Score, best_score, keep_if_best
from ui.console.actions import ActionButtons
from ui.console.keypad import Keypad
from ui.kit.buttons import Press
from ui.kit.node import Node, link
from ui.pages.train.bench import Bench
from ui.pages.train.lessons import PACES, Tray, lesson, score_in_words
from ui.server.site import Site
from ui.words import results

_OPTION_KEYS = "ASDFG"
_LAST_LOOK = 2  # at a finished round, in cards


def _derive(rules: Rules, system: System, rounding: Rounding) -> tuple[Deviation, ...]:
    """For a worker thread."""
    from engine.analysis.counting.indices import deviations

    return deviations(rules, system, rounding)


class RungDrill:
    """A right answer moves on at once; a wrong one waits, off the clock. Only a finished run is scored."""

    def __init__(self, site: Site, key: str) -> None:
        self._site, self._key, self._rung = site, key, RUNGS[key]
        self._bench = bench = Bench(site, self._rung.name)
        chosen, self._rules, self._chance = bench.frame.preferences, bench.frame.rules, Random()
        self._system, self._rounding = SYSTEMS[chosen.system], chosen.rounding
        self._record = (site.house.database, bench.frame.player, key, chosen.system)
        self._chart: Chart | None = None
        self._deviations: Sequence[Deviation] = ()
        self._questions: Iterator[Question] = iter(())
        self._question: Question | None = None  # while it waits for its answer
        self._labels: Sequence[str] = ()  # on the row of buttons
        self._token = self._pace = self._right = self._answered = 0
        self._seconds = self._asked_at = 0.0
        self._misses: list[str] = []
        with bench.stage:
            self._tray = Tray()
            self._sheet = Node("sheet", role="region", aria_label="Lesson", tabindex=0, data_testid="sheet")
        with bench.controls:
            self._actions = ActionButtons(self._answer)
            self._keypad = Keypad(lambda token, count: self._answer(token, signed(count)))
            with Node("options") as self._row:
                self._options = [
                    Press("", partial(self._choose, key), "", key, data_testid="option") for key in _OPTION_KEYS
                ]
            self._next = Press("", self._go_on, "primary wide", "Space", data_testid="next")
        bench.lay(ladder.empty_table(self._rules) if key != "deviations" else Table(rules=self._rules))
        self._open()

    def _open(self) -> None:
        self._offer()
        if not self._rung.suits(self._system):
            with self._new_sheet(self._rung.name):
                Node("", f"{self._system.name} has no true count, so it has no use for this rung.", tag="p")
                link("Choose another system", "/train", "button primary")
        elif self._key == "deviations":
            with self._new_sheet(self._rung.name):
                Node("", "Working out the plays for your rules…" if self._site.jobs.ready else results.WARMING_UP)
            background_tasks.create(self._prepare())
        else:
            self._teach(())

    async def _prepare(self) -> None:
        jobs = self._site.jobs
        self._chart = await jobs.chart(self._rules)
        self._deviations = await jobs.grind(_derive, self._rules, self._system, self._rounding)
        taught = await jobs.grind(ladder.teachable, self._rules, self._chart, self._deviations)
        if not self._sheet.is_deleted:
            self._teach(taught)

    def _teach(self, deviations: Sequence[Deviation]) -> None:
        with self._new_sheet(self._rung.name):
            lesson(self._key, self._bench.frame.deck, self._system, self._rounding, deviations)
        self._bench.say(f"Get {self._rung.pass_mark} of {self._rung.questions} right to pass.")
        self._offer_start("Start")

    def _new_sheet(self, heading: str) -> Node:
        with self._sheet.set_visibility(True).clear():
            Node("", heading, tag="h2")
        return self._sheet

    def _offer_start(self, label: str) -> None:
        best = best_score(*self._record)
        self._bench.tally.set_text(f"Best: {score_in_words(best, self._rung)}" if best else "")
        if self._key == "running":
            self._offer(labels=list(PACES))
        else:
            self._offer(go_on=label)
        self._bench.phase("betting")

    def _offer(self, question: Question | None = None, labels: Sequence[str] = (), go_on: str = "") -> None:
        """Show the one set of controls that is wanted now. A press on any earlier set is void."""
        self._token += 1
        token, self._question, self._labels = self._token, question, question.options if question else labels
        offered, typed = question.offered if question else (), bool(question and not question.offered | {*self._labels})
        self._actions.set_visibility(bool(offered)).draw(self._rules, offered, token)
        self._keypad.set_visibility(typed).offer(token if typed else None)
        self._row.set_visibility(bool(self._labels))
        for index, option in enumerate(self._options):
            label = self._labels[index] if index < len(self._labels) else ""
            option.set_visibility(bool(label)).offer(token if label else None)
            option.set_text(label)
        self._next.set_visibility(bool(go_on)).offer(token if go_on else None)
        self._next.set_text(go_on)

    def _choose(self, key: str, token: int) -> None:
        label = self._labels[_OPTION_KEYS.index(key)]
        if self._question:
            self._answer(token, label)
        else:
            self._start(PACES[label])

    def _go_on(self, _: int) -> None:
        if self._sheet.visible:
            self._start(0)
        else:
            self._advance()

    def _start(self, pace: int) -> None:
        self._pace, self._right, self._answered, self._seconds, self._misses = pace, 0, 0, 0.0, []
        self._questions = self._draw_up()
        self._sheet.set_visibility(False)
        self._bench.felt.sweep()
        self._bench.say(f"The count starts at {signed(self._system.initial_count(ladder.DECKS))}." if pace else "")
        self._draw_score()
        self._advance()

    def _draw_up(self) -> Iterator[Question]:
        rules, system, chance = self._rules, self._system, self._chance
        match self._key:
            case "values":
                return ladder.card_values(rules, system, chance)
            case "running":
                return ladder.running_counts(rules, system, chance)
            case "tray":
                return ladder.trays(rules, chance)
            case "true-count":
                return ladder.true_counts(rules, system, self._rounding, chance)
        assert self._chart
        return ladder.deviation_plays(rules, self._chart, self._deviations, chance)

    def _advance(self) -> None:
        question = next(self._questions, None)
        self._bench.score.set_text(f"{self._answered + 1} / {self._rung.questions}" if question else "")
        self._bench.felt.message.set_text("")
        self._tray.draw(question)
        if not question:
            self._finish()
        elif self._pace:
            self._offer()
            self._bench.phase("dealing")
            background_tasks.create(self._deal(question))
        else:
            self._bench.cue("card")
            self._ask(question)

    async def _deal(self, question: Question) -> None:
        """The pace is the exercise, so neither the speed setting nor a press changes it."""
        bench, seen = self._bench, set[tuple[int | None, int]]()
        for table in question.tables[:-1]:
            bench.lay(table)
            hands = {None: table.dealer} | {spot.number: spot.hands[0] for spot in table.spots}
            cards = {(who, index): card for who, hand in hands.items() for index, card in enumerate(hand.cards)}
            for turned in cards.keys() - seen:
                seen.add(turned)
                bench.speak(card_name(cards[turned]))
                bench.cue("card")
            await asyncio.sleep(60 / self._pace * (_LAST_LOOK if table is question.tables[-2] else 1))
            if bench.felt.is_deleted:
                return
        self._ask(question)

    def _ask(self, question: Question) -> None:
        self._bench.ask(question.tables[-1], question.words, self._tray.spoken)
        self._offer(question)
        self._asked_at = self._site.house.now()
        self._bench.phase("deciding")

    def _answer(self, token: int, answer: str) -> None:
        if token != self._token or not (question := self._question):
            return
        right = answer == question.answer
        self._seconds += max(0, self._site.house.now() - self._asked_at)
        self._right, self._answered = self._right + right, self._answered + 1
        self._bench.say(question.why, right)
        self._draw_score()
        if right:
            self._advance()
            return
        self._misses.append(question.why)
        said, meant = (
            results.ACTIONS[each] if isinstance(each, Action) else each for each in (answer, question.answer)
        )
        self._bench.felt.message.set_text(f"{question.words}: {meant}" if question.offered else f"{meant}, not {said}")
        self._tray.draw(question, measured=True)
        self._offer(go_on="Next")
        self._bench.phase("deciding")

    def _draw_score(self) -> None:
        self._bench.tally.set_text(f"{self._right} right · {self._rung.pass_mark} to pass")

    def _finish(self) -> None:
        rung, score = self._rung, Score(self._right, self._pace, self._seconds)
        passed, had_one = score.correct >= rung.pass_mark, best_score(*self._record)
        try:
            note = "A new best." if keep_if_best(*self._record, score) and had_one else ""
        except Refused as refusal:
            note = str(refusal)
        with self._new_sheet("Perfect" if score.correct == rung.questions else "Passed" if passed else "Not yet"):
            Node("figure", score_in_words(score, rung), data_testid="result")
            Node("", f"The pass mark is {rung.pass_mark}. {note}", tag="p")
            with Node("row-of"):
                above = [key for key in RUNGS if RUNGS[key].suits(self._system)]
                for key in above[above.index(self._key) + 1 :][:passed]:
                    link(f"Next: {RUNGS[key].name}", f"/train/{key}", "button", data_testid="next-rung")
                link("Read the lesson", f"/train/{self._key}", "button quiet")
            with Node("misses", tag="ul", aria_label="What you missed").set_visibility(
                bool(self._misses) and not self._pace
            ):
                for why in dict.fromkeys(self._misses):
                    Node("", why, tag="li")
        self._bench.speak(f"{'Passed' if passed else 'Not passed'}: {score_in_words(score, rung)}.")
        self._bench.say("")
        self._bench.cue("win" if passed else "card")
        self._offer_start("Go again")
