"""The page of one rung of the counting ladder: its lesson, a run of questions, and the result."""

import asyncio
from contextlib import suppress

from nicegui import ui

from engine.analysis.counting import ladder
from engine.analysis.counting.ladder import RUNGS, RungQuestion, Syllabus
from engine.game.actions import Action
from engine.game.cards import card_name
from engine.game.refusal import Stale
from engine.game.table import Table
from engine.house.training.rung import PACES, RungDrill, RungResult
from ui.console.drill_screen import DrillScreen
from ui.kit.buttons import button
from ui.kit.elements import box, heading, link, paragraph
from ui.pages.train.controls import Controls
from ui.pages.train.lessons import lesson, outcome, score_in_words
from ui.pages.train.tray import Tray
from ui.site.page_work import PageWork
from ui.site.site import Site
from ui.words import ladder as words
from ui.words import results

_LAST_LOOK = 2  # at a finished round, in cards


class RungPage:
    _drill: RungDrill  # from when the syllabus is complete

    def __init__(self, site: Site, key: str) -> None:
        self._key, self._rung = key, RUNGS[key]
        self._screen = screen = DrillScreen(site, self._rung.name)
        syllabus, _ = screen.trainer.counting()
        preparing = PageWork(screen.trainer.with_deviations, self._teach, self._fail)
        self._dealing = PageWork(self._deal, self._dealt, self._fail)
        with screen.stage:
            self._tray = Tray(syllabus.rules.decks)
            self._sheet = box("sheet", role="region", aria_label="Lesson", tabindex=0, data_testid="sheet")
        self._tray.bind_visibility_from(screen.shown, "cover", value="tray")
        self._sheet.bind_visibility_from(screen.shown, "cover", lambda cover: cover not in (None, "tray"))
        with screen.controls:
            self._controls = Controls(syllabus, self._press)
        screen.lay(Table(rules=syllabus.rules) if self._rung.needs_deviations else ladder.empty_table(syllabus.rules))
        if not self._rung.suits(syllabus.system):
            with self._new_sheet("lesson", self._rung.name):
                paragraph(f"{syllabus.system.name} has no true count, so it has no use for this rung.")
                link("Choose another system", "/train", "button primary")
        elif self._rung.needs_deviations:
            with self._new_sheet("lesson", self._rung.name):
                ui.label("Working out the plays for your rules…" if site.jobs.ready else results.WARMING_UP)
            preparing.ask(syllabus)
        else:
            self._teach(syllabus)

    def _new_sheet(self, cover: str, title: str) -> ui.element:
        self._screen.shown.cover = cover
        with self._sheet.clear():
            heading(title)
        return self._sheet

    def _fail(self, problem: str) -> None:
        with self._new_sheet("lesson", self._rung.name):
            paragraph(problem, role="alert")
            button("Try again", ui.navigate.reload, "primary")

    def _teach(self, syllabus: Syllabus) -> None:
        self._drill = self._screen.trainer.rung_drill(self._key, syllabus)
        with self._new_sheet("plays" if syllabus.taught else "lesson", self._rung.name):
            lesson(self._key, self._screen.frame.deck, syllabus)
        self._screen.say(f"Get {self._rung.pass_mark} of {self._rung.questions} right to pass.")
        self._offer_start("Start")

    def _offer_start(self, label: str) -> None:
        best = self._drill.best
        self._screen.shown.tally = f"Best: {score_in_words(best, self._rung)}" if best else ""
        if self._rung.paced:
            self._controls.offer_options(self._drill.turn, list(PACES))
        else:
            self._controls.offer_next(self._drill.turn, label)
        self._screen.phase("betting")

    def _press(self, turn: int, chosen: str) -> None:
        drill = self._drill
        with suppress(Stale):  # a second press on what was already answered
            if drill.stage == "asking":
                self._answer(turn, chosen)
                return
            if drill.stage == "corrected":
                drill.go_on(turn)
            else:
                drill.start(turn, PACES.get(chosen, 0))
                self._screen.felt.sweep()
            self._screen.say(words.lead_in(drill.question, first=not drill.answered))
            self._show_next()

    def _answer(self, turn: int, answer: str) -> None:
        screen, drill, question = self._screen, self._drill, self._drill.question
        assert question
        if drill.answer(turn, answer):
            screen.say(f"Last question: {words.why(question)}", right=True)
            self._show_next()
            return
        screen.say(words.why(question), right=False)
        screen.shown.caption = _correction(question, answer)
        self._tray.draw(question, measured=True)
        self._controls.offer_next(drill.turn, "Next")
        screen.phase("deciding")

    def _show_next(self) -> None:
        screen, drill, question = self._screen, self._drill, self._drill.question
        screen.shown.caption = ""
        if drill.result:
            self._show_result(drill.result)
            return
        assert question
        screen.shown.score = f"{drill.answered + 1} / {self._rung.questions}"
        screen.shown.tally = f"{drill.right} right · {self._rung.pass_mark} to pass"
        screen.shown.cover = None if question.tray is None else "tray"
        self._tray.draw(question)
        if drill.stage == "dealing":
            self._controls.withdraw()
            screen.phase("dealing")
            self._dealing.ask(question)
        else:
            screen.cue("card")
            self._ask(question)

    async def _deal(self, question: RungQuestion) -> RungQuestion:
        """Show a question's cards one by one. The pace is the exercise, so no setting or press changes it."""
        seen: set[tuple[int | None, int]] = set()
        for table in question.tables[:-1]:
            self._screen.lay(table)
            hands = {None: table.dealer} | {spot.number: spot.hands[0] for spot in table.spots}
            cards = {(who, index): card for who, hand in hands.items() for index, card in enumerate(hand.cards)}
            for turned in cards.keys() - seen:
                seen.add(turned)
                self._screen.shown.spoken = card_name(cards[turned])
                self._screen.cue("card")
            await asyncio.sleep(60 / self._drill.pace * (_LAST_LOOK if table is question.tables[-2] else 1))
        return question

    def _dealt(self, question: RungQuestion) -> None:
        self._drill.dealt(self._drill.turn)
        self._ask(question)

    def _ask(self, question: RungQuestion) -> None:
        self._screen.ask(question.tables[-1], words.asked(question), self._tray.spoken)
        self._controls.offer_answers(self._drill.turn, question)
        self._screen.phase("deciding")

    def _show_result(self, result: RungResult) -> None:
        screen = self._screen
        heading = "Passed" if result.passed else "Not yet"
        with self._new_sheet("result", heading if self._drill.misses else "Perfect"):
            outcome(self._drill, result)
        screen.shown.score = ""
        screen.shown.spoken = f"{heading}: {score_in_words(result.score, self._rung)}."
        screen.say("")
        screen.cue("win" if result.passed else "card")
        self._offer_start("Go again")


def _correction(question: RungQuestion, answer: str) -> str:
    if isinstance(question.answer, Action):
        return f"{words.asked(question)}: {results.ACTIONS[question.answer]}"
    return f"{question.answer}, not {answer}"
