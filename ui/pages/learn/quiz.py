"""The page of a rule of thumb, which is taught, drilled and priced; and of the last test."""

from functools import partial

from nicegui import ui

from engine.analysis.strategy.thumbs import NO_INSURANCE, Thumbs
from engine.game.actions import Action
from engine.game.refusal import Stale
from engine.game.table import Table
from engine.house.play.pace import FACTORS
from engine.house.training.course.hands import TEST_HANDS, TEST_PASS_MARK
from engine.house.training.course.outline import START, TEST, Chapter, Outline
from engine.house.training.course.prices import Play
from engine.house.training.course.quiz import Quiz
from ui.console.actions import Moves
from ui.console.prices import PriceList
from ui.kit.elements import box, link, paragraph, tagged
from ui.kit.refreshing import Refreshing
from ui.pages.learn.pictures import captioned, fan, rule_picture
from ui.pages.learn.prices import cost_bars, waiting_for
from ui.pages.learn.screen import ChapterScreen, path_to
from ui.site.page_work import PageWork
from ui.site.site import Site
from ui.words import course, results, rulebook
from ui.words.thumbs import saying

_SECONDS_ON_A_RIGHT_ANSWER = 0.8
_MOST_TO_PRACTISE = 4  # that are listed after a test; Learn marks them all
_NOW = "You, now"


class QuizPage:
    _quiz: Quiz  # from when the solver has the chart

    def __init__(self, site: Site, chapter: Chapter) -> None:
        title = course.TITLES.get(chapter.name, "Rules of thumb")
        self._screen = screen = ChapterScreen(site, title, self._answer)
        self._prices = PriceList(site.jobs)
        screen.lay(Table(rules=screen.learner.table))
        screen.phase("dealing")
        with screen.cover(title):
            paragraph("" if site.jobs.ready else results.WARMING_UP, role="status")
        PageWork(partial(screen.learner.quiz, as_ended=screen.ended), self._open, self._fail).ask(chapter.name)

    def _fail(self, problem: str) -> None:
        with self._screen.cover("This chapter cannot start"):
            paragraph(problem, role="alert")
        self._screen.offer_chapter(None)
        self._screen.phase("waiting")

    def _open(self, quiz: Quiz) -> None:
        self._quiz = quiz
        self._prices.want(_to_price(quiz).values())
        self._draw()

    def _draw(self) -> None:
        quiz = self._quiz
        self._screen.progress(quiz.marks, len(quiz.exercises))
        if quiz.finished:
            self._sum_up()
        elif quiz.begun:
            self._ask()
        else:
            self._teach()

    def _teach(self) -> None:
        screen, deck, quiz = self._screen, self._screen.frame.deck, self._quiz
        chapter, learned = quiz.chapter, quiz.thumbs.learned
        if chapter == TEST:
            with screen.cover("Are you ready for a table?", course.title(chapter)):
                fan(deck, "9c 9d As 6h Ks")
                paragraph(f"{TEST_HANDS} hands, with every rule among them. Get {TEST_PASS_MARK} right to pass.")
                paragraph(f"Your table: {rulebook.rules_name(quiz.rules)}, {rulebook.decks(quiz.rules)}", "aside")
        elif chapter.thumb:
            with screen.cover(course.title(chapter), f"Rule {learned.index(chapter.thumb) + 1} of {len(learned)}"):
                rule_picture(deck, chapter.thumb)
                paragraph(course.why(chapter.thumb, quiz.thumbs))
        else:
            with screen.cover(course.title(START), "Where strategy starts"):
                captioned(deck, [("Ks 6h", "16 or less: hit"), ("Qc 7d", "17 or more: stand")])
                paragraph(f"Play this way first. Then {len(learned)} rules of thumb will each save you money.")
        label = "Start the test" if chapter == TEST else f"Try it on {len(quiz.exercises)} hands"
        screen.offer_next(label, self._begin)
        screen.phase("waiting")

    def _begin(self) -> None:
        self._move_on(self._quiz.begin())
        self._draw()

    def _move_on(self, quiz: Quiz) -> None:
        self._quiz = quiz
        self._screen.keep(partial(self._screen.learner.keep, quiz))
        if quiz.finished:
            self._screen.mark_ended()

    def _ask(self) -> None:
        screen, quiz = self._screen, self._quiz
        thumb = quiz.exercise.thumb
        only = thumb.action if quiz.slip else None
        if only:
            screen.ask(quiz.table(), f"Press {results.ACTIONS[only]} to go on")
            screen.say(course.answer(quiz), right=False)
        else:
            screen.ask(quiz.table(), "Insurance?" if thumb == NO_INSURANCE else "")
            screen.say(course.question(quiz))
            screen.cue("card")
        screen.shown.tally = f"Hand {quiz.played + 1} of {len(quiz.exercises)}"
        screen.offer_moves(Moves(quiz.rules, quiz.exercise.offered, quiz.turn, only=only), only)
        screen.phase("deciding")

    def _answer(self, turn: int, action: Action) -> None:
        asked = self._quiz
        try:
            self._move_on(asked.answer(turn, action))
        except Stale:
            return
        if asked.slip or self._quiz.slip:
            self._draw()
        else:
            self._praise(asked)

    def _praise(self, asked: Quiz) -> None:
        """Leave a hand that was played right on the felt for a moment."""
        screen = self._screen
        screen.progress(self._quiz.marks, len(asked.exercises))
        screen.say(course.answer(asked), right=True)
        screen.shown.caption = "✓ Right"
        screen.offer_moves(Moves(asked.rules, asked.exercise.offered))
        screen.phase("dealing")
        with screen.stage:
            ui.timer(_SECONDS_ON_A_RIGHT_ANSWER * FACTORS[screen.frame.speed], self._draw, once=True)

    def _sum_up(self) -> None:
        screen, quiz = self._screen, self._quiz
        outline = Outline(quiz.thumbs, screen.learner.standings)
        score = f"{sum(quiz.marks)} of {len(quiz.marks)} right"
        if quiz.failed:
            with screen.cover("Not quite yet", score):
                paragraph(f"The pass mark is {TEST_PASS_MARK}. Practise these first:")
                self._list_broken(outline)
                link("Take the test again", path_to(TEST), "button")
        elif quiz.chapter == TEST:
            with screen.cover("You are ready for a table", score):
                Refreshing("priced", self._prices, "known", self._build_costs)
                self._list_broken(outline)
                link("Take your seat", "/", "button")
        else:
            with screen.cover(course.title(quiz.chapter), score):
                Refreshing("priced", self._prices, "known", self._build_costs)
                if quiz.broken:
                    link("Try it again", path_to(quiz.chapter), "button")
        following = outline.next
        screen.offer_chapter(following, "Practise" if following and outline.standing(following) else "Next")
        screen.cue("card" if quiz.failed else "win")
        screen.phase("waiting")

    def _list_broken(self, outline: Outline) -> None:
        """Link to the chapters whose rules were broken, in the course's order, which puts the costliest first."""
        taught = {outline.teaching(thumb): thumb for thumb in self._quiz.broken}
        with box("to-practise", data_testid="to-practise"):
            for chapter in sorted(taught, key=outline.chapters.index)[:_MOST_TO_PRACTISE]:
                rule = course.COPYING.removesuffix(".") if chapter == START else saying(taught[chapter])
                link(f"✗ {rule}", path_to(chapter))

    def _build_costs(self, known: dict[Play, float]) -> None:
        plays = _to_price(self._quiz)
        if not all(play in known for play in plays.values()):
            waiting_for(self._prices)
            return
        verb, amount = course.costs(known[plays[_NOW]])
        with box("headline"):
            tagged("span", f"With no slips, your play {verb}" if self._quiz.broken else f"Your play now {verb}")
            tagged("b", amount, data_testid="cost")
            tagged("span", "in every $100 that you bet")
        cost_bars({name: known[play] for name, play in plays.items()}, lit=_NOW)


def _to_price(quiz: Quiz) -> dict[str, Play]:
    """Return the ways of playing to compare at the end of a quiz, dearest first."""
    thumb, thumbs = quiz.chapter.thumb, quiz.thumbs
    ways: dict[str, Thumbs] = {} if quiz.chapter == START else {"Copying the dealer": Thumbs()}
    if thumb:
        if earlier := thumbs.learned.index(thumb):
            ways["Before this rule"] = thumbs.first(earlier)
        ways[_NOW] = thumbs.first(earlier + 1)
    else:
        ways[_NOW] = thumbs if quiz.chapter == TEST else Thumbs()
    plays = {name: Play(quiz.rules, way) for name, way in ways.items()}
    return plays | {"The full strategy chart": Play(quiz.rules, quiz.rules)}
