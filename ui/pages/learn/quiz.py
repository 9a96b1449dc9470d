"""The page of a rule of thumb, which is taught, drilled and priced; and of the last test."""

from nicegui import ui

from engine.analysis.strategy.thumbs import NO_INSURANCE, Thumbs
from engine.game.actions import Action
from engine.game.money import DOLLAR, dollars
from engine.game.refusal import Stale
from engine.game.table import Table
from engine.house.play.pace import FACTORS
from engine.house.training.course.hands import TEST_HANDS, TEST_PASS_MARK
from engine.house.training.course.learner import passes
from engine.house.training.course.outline import START, TEST, Chapter, Outline
from engine.house.training.course.prices import Play
from engine.house.training.course.quiz import Quiz
from ui.console.actions import Moves
from ui.kit.elements import box, link, paragraph, tagged
from ui.kit.refreshing import Refreshing
from ui.pages.learn.pictures import captioned, fan, rule_picture
from ui.pages.learn.prices import PriceList, cost_bars, waiting_for
from ui.pages.learn.screen import ChapterScreen, path_to
from ui.site.page_work import PageWork
from ui.site.site import Site
from ui.words import course, results, rulebook
from ui.words.reasons import DOING
from ui.words.thumbs import saying

_SECONDS_ON_A_RIGHT_ANSWER = 0.8
_COPYING = "Hit on 16 or less, and stand on 17 or more."
_NOW = "You, now"


class QuizPage:
    _chapter: Chapter  # this and the next two are known once the solver has the chart
    _thumbs: Thumbs
    _quiz: Quiz

    def __init__(self, site: Site, chapter: Chapter) -> None:
        title = course.TITLES.get(chapter.name, "Rules of thumb")
        self._screen = screen = ChapterScreen(site, title, self._answer)
        self._prices, self._plays = PriceList(site.jobs), dict[str, Play]()
        screen.lay(Table(rules=screen.learner.table))
        screen.phase("dealing")
        with screen.cover(title):
            paragraph("" if site.jobs.ready else results.WARMING_UP, role="status")
        PageWork(screen.learner.quiz, self._open, self._fail).ask(chapter.name)

    def _fail(self, problem: str) -> None:
        with self._screen.cover("This chapter cannot start"):
            paragraph(problem, role="alert")
        self._screen.offer_chapter(None)
        self._screen.phase("waiting")

    def _open(self, found: tuple[Chapter, Thumbs, Quiz]) -> None:
        self._chapter, self._thumbs, self._quiz = chapter, thumbs, quiz = found
        screen, deck = self._screen, self._screen.frame.deck
        if chapter == TEST:
            with screen.cover("Are you ready for a table?", course.title(chapter)):
                fan(deck, "9c 9d As 6h Ks")
                paragraph(f"{TEST_HANDS} hands, with every rule among them. Get {TEST_PASS_MARK} right to pass.")
                paragraph(f"Your table: {rulebook.rules_name(quiz.rules)}, {rulebook.decks(quiz.rules)}", "aside")
        elif chapter.thumb:
            number = thumbs.learned.index(chapter.thumb) + 1
            with screen.cover(course.title(chapter), f"Rule {number} of {len(thumbs.learned)}"):
                rule_picture(deck, chapter.thumb)
                paragraph(course.why(chapter.thumb))
        else:
            with screen.cover(course.title(START), "Where strategy starts"):
                captioned(deck, [("Ks 6h", "16 or less: hit"), ("Qc 7d", "17 or more: stand")])
                paragraph(f"Play this way first. Then {len(thumbs.learned)} rules of thumb will each save you money.")
        self._plays = self._to_price()
        self._prices.want(self._plays.values())
        screen.progress([], len(quiz.exercises))
        screen.offer_next("Start the test" if chapter == TEST else f"Try it on {len(quiz.exercises)} hands", self._deal)
        screen.phase("waiting")

    def _to_price(self) -> dict[str, Play]:
        """Return the ways of playing to compare at the end, dearest first."""
        rules, thumb, thumbs = self._quiz.rules, self._chapter.thumb, self._thumbs
        count = thumbs.learned.index(thumb) + 1 if thumb else len(thumbs.learned) if self._chapter == TEST else 0
        ways = {"Copying the dealer": Thumbs()} if count else {}
        if thumb and count > 1:
            ways["Before this rule"] = thumbs.first(count - 1)
        plays = {name: Play(rules, way) for name, way in (ways | {_NOW: thumbs.first(count)}).items()}
        return plays | {"The full strategy chart": Play(rules, rules)}

    def _deal(self) -> None:
        screen, quiz, thumb = self._screen, self._quiz, self._chapter.thumb
        table = quiz.deal()
        screen.ask(table, "Insurance?" if quiz.exercise.thumb == NO_INSURANCE else "")
        screen.shown.tally = f"Hand {quiz.number} of {len(quiz.exercises)}"
        if thumb:
            screen.say(f"{saying(thumb)}. Does that fit this hand? If not, play as you did before.")
        else:
            screen.say("What is your move?" if self._chapter == TEST else _COPYING)
        screen.cue("card")
        screen.offer_moves(Moves(quiz.rules, quiz.offered, quiz.turn))
        screen.phase("deciding")

    def _answer(self, turn: int, action: Action) -> None:
        screen, quiz = self._screen, self._quiz
        try:
            right = quiz.answer(turn, action)
        except Stale:
            return
        offered, thumb = quiz.exercise.offered, quiz.exercise.thumb
        screen.progress(quiz.marks, len(quiz.exercises))
        if not right:
            words = f"{saying(thumb)}."
            if cost := quiz.cost_of(action):
                words += (
                    f" {DOING[action].capitalize()} gives away {dollars(round(cost * 100 * DOLLAR))} of a $100 bet."
                )
            screen.say(words, right=False)
            screen.shown.caption = f"Press {results.ACTIONS[thumb.action]} to go on"
            screen.offer_moves(Moves(quiz.rules, offered, quiz.turn, only=thumb.action), thumb.action)
            screen.phase("deciding")
            return
        pause = 0.0
        if quiz.marks[-1]:
            pause = _SECONDS_ON_A_RIGHT_ANSWER * FACTORS[screen.frame.speed]
            screen.say(f"{saying(thumb)}.", right=True)
            screen.shown.caption = "✓ Right"
        screen.offer_moves(Moves(quiz.rules, offered))
        screen.phase("dealing")
        if quiz.finished:
            screen.keep(self._keep_progress)
        with screen.stage:
            ui.timer(pause, self._finish if quiz.finished else self._deal, once=True)

    def _keep_progress(self) -> None:
        if self._chapter == TEST:
            self._screen.learner.finish_test(self._thumbs, self._quiz)
        else:
            self._screen.learner.finish(self._chapter)

    def _finish(self) -> None:
        screen, quiz = self._screen, self._quiz
        outline, score = (
            Outline(self._thumbs, screen.learner.standings),
            f"{sum(quiz.marks)} of {len(quiz.marks)} right",
        )
        if self._chapter == TEST and not passes(quiz):
            with screen.cover("Not quite yet", score):
                paragraph(f"The pass mark is {TEST_PASS_MARK}. Practise these, and then try again:")
                self._list_broken(outline)
                link("Take the test again", path_to(TEST), "button quiet")
        elif self._chapter == TEST:
            with screen.cover("You are ready for a table", score):
                Refreshing("priced", self._prices, "known", self._build_costs)
                self._list_broken(outline)
                link("Take your seat", "/", "button")
        else:
            with screen.cover(course.title(self._chapter), score):
                Refreshing("priced", self._prices, "known", self._build_costs)
                if not all(quiz.marks):
                    link("Try it again", path_to(self._chapter), "button quiet")
        following = outline.next
        screen.offer_chapter(following, "Practise" if following and outline.standing(following) else "Next")
        screen.cue("win" if self._chapter != TEST or passes(quiz) else "card")
        screen.phase("waiting")

    def _list_broken(self, outline: Outline) -> None:
        with box("to-practise", data_testid="to-practise"):
            for thumb in self._quiz.broken:
                link(f"✗ {saying(thumb)}", path_to(outline.teaching(thumb)))

    def _build_costs(self, known: dict[Play, float]) -> None:
        if not all(play in known for play in self._plays.values()):
            waiting_for(self._prices)
            return
        verb, amount = course.costs(known[self._plays[_NOW]])
        with box("headline"):
            tagged("span", f"Your play now {verb}")
            tagged("b", amount, data_testid="cost")
            tagged("span", "in every $100 that you bet")
        cost_bars({name: known[play] for name, play in self._plays.items()}, lit=_NOW)
