"""`/daily`: today's hands on the felt, and then their result. `?day=2027-03-01` is the result of an earlier day."""

from nicegui import ui

from engine.game.actions import Action
from engine.game.refusal import Refused
from engine.game.table import Table
from engine.house.play.pace import FACTORS
from engine.house.training.daily import Daily, DailyAnswer
from engine.house.training.daily_hands import HANDS, RULES, Puzzle
from ui.console.actions import ActionButtons, Moves
from ui.console.drill_screen import DrillScreen
from ui.kit.buttons import Press, button
from ui.kit.elements import box, link
from ui.kit.following import follow
from ui.kit.forms import Problem
from ui.pages.daily.marks import Pips
from ui.pages.daily.sheets import ResultSheet, invitation
from ui.site.page_work import PageWork
from ui.site.site import Site
from ui.words import daily as words
from ui.words.results import WARMING_UP

_PAUSES = {True: 0.6, False: 2.0}  # seconds for which a hand stays on the felt, after a right answer and a wrong one


def register(site: Site) -> None:
    @ui.page("/daily")
    def page(day: str = "") -> None:
        DailyPage(site, day)


class DailyPage:
    """Shows whatever the player's stored answers come to, so that a reload or a second tab shows the same."""

    def __init__(self, site: Site, asked_for: str) -> None:
        self._screen = screen = DrillScreen(site, words.TITLE, styles=("daily",), back="/learn")
        self._daily = daily = Daily(site.house, site.jobs, screen.frame.player)
        self._client, self._today = ui.context.client, daily.today
        self._day = next((day for day in daily.record().scores if str(day) == asked_for), self._today)
        self._tried = daily.try_of(self._day)
        self._puzzles: tuple[Puzzle, ...] = ()
        self._result: ResultSheet | None = None
        self._started = self._pausing = False
        with screen.stage:
            self._sheet = box("daily-cover")
        with screen.controls:
            self._pips = Pips("progress")
            self._start = Press("Deal today’s hands", self._begin, "primary wide", "Space", data_testid="start")
            self._actions = ActionButtons(self._answer)
            self._after = box("daily-after")
            self._again = button("Try again", ui.navigate.reload, "primary wide").set_visibility(False)
            self._problem = Problem()
        self._start.offer(0)
        self._actions.moves = Moves(RULES)
        self._reviewing = PageWork(daily.review, self._take_review, self._do_without_review)
        screen.lay(Table(rules=RULES))
        self._draw()
        if not self._tried.finished:
            PageWork(daily.puzzles, self._take_puzzles, self._fail).ask(self._day)
        follow(lambda: (daily.today, daily.try_of(self._day)), self._catch_up)
        follow(lambda: daily.minutes_to_tomorrow, self._count_down)

    def _draw(self) -> None:
        tried, screen = self._tried, self._screen
        playing = not tried.finished and (self._started or bool(tried.answers))
        self._start.set_visibility(not playing and not tried.finished)
        self._actions.set_visibility(playing)
        self._pips.set_visibility(playing).draw(tried)
        self._sheet.clear()
        self._after.clear()
        screen.shown.cover, screen.shown.caption = None if playing else "daily", ""
        screen.shown.score = f"{len(tried.answers) + 1} / {HANDS}" if playing else ""
        if playing:
            self._ask()
        elif tried.finished:
            self._show_result()
        else:
            with self._sheet:
                invitation(self._daily.record())
            screen.phase("betting")

    def _ask(self) -> None:
        screen, number = self._screen, len(self._tried.answers) + 1
        if not self._puzzles:
            screen.say("" if screen.frame.site.jobs.ready else WARMING_UP)
            screen.phase("dealing")
            return
        puzzle = self._puzzles[number - 1]
        self._comment(moved_on=True)
        screen.ask(puzzle.hand.table(number), words.in_turn(number))
        screen.cue("card")
        self._actions.moves = Moves(RULES, puzzle.advice.position.offered, number)
        screen.phase("deciding")

    def _comment(self, *, moved_on: bool = False) -> None:
        """Have the coach speak of the latest answer. Once the next hand is out, that must not pass for its verdict."""
        self._screen.shown.tally = words.so_far(self._tried)
        if not self._tried.answers:
            self._screen.say(words.OPENING)
            return
        last = self._tried.answers[-1]
        puzzle = self._puzzles[last.number - 1]
        verdict = f"{words.you_had(puzzle)} {words.verdict(puzzle, last.action)}"
        if moved_on:
            self._screen.say(verdict, title=words.looking_back(last))
        else:
            self._screen.say(verdict, right=not last.cost)

    def _show_result(self) -> None:
        record, screen = self._daily.record(), self._screen
        with self._sheet:
            self._result = ResultSheet(self._tried, record, screen.frame.deck)
        with self._after:
            self._result.build_copy_button()
            if record.today in record.scores:
                link("To the table", "/", "button wide")
            else:
                link("Today’s hands", "/daily", "button wide")
        screen.shown.spoken = f"{words.rank(self._tried.score)}: {words.score_line(self._tried.score)}."
        screen.phase("waiting")
        self._count_down()
        self._reviewing.ask(self._tried)

    def _count_down(self) -> None:
        if self._result and self._day == self._daily.today:
            self._result.countdown.set_text(words.next_hands(self._daily.minutes_to_tomorrow))

    def _begin(self, _: int) -> None:
        self._started = True
        self._draw()

    def _answer(self, number: int, action: Action) -> None:
        screen, puzzle = self._screen, self._puzzles[number - 1]
        try:
            right = self._daily.answer(self._day, number, puzzle, action).better is None
        except Refused as refusal:
            self._problem.set_text(str(refusal))
            self._catch_up()
            return
        self._problem.set_text("")
        self._tried, self._pausing = self._daily.try_of(self._day), True
        if self._daily.today != self._day:  # the last answer came after midnight
            self._today = self._daily.today
            ui.navigate.history.replace(f"?day={self._day}")
        self._actions.moves = Moves(RULES, puzzle.advice.position.offered, None)
        self._pips.draw(self._tried)
        self._comment()
        screen.shown.caption = words.call(puzzle, action)
        screen.cue("win" if right else "loss")
        screen.phase("dealing")
        if pause := _PAUSES[right] * FACTORS[screen.frame.speed]:
            with self._client:
                ui.timer(pause, self._go_on, once=True)
        else:
            self._go_on()

    def _go_on(self) -> None:
        self._tried, self._pausing = self._daily.try_of(self._day), False
        self._draw()
        if self._tried.finished:
            self._screen.cue("big-win" if self._tried.misses else "blackjack")

    def _catch_up(self) -> None:
        """Follow a new day, or answers that were given in another tab."""
        if self._daily.today != self._today:
            ui.navigate.reload()
        elif not self._pausing and (tried := self._daily.try_of(self._day)) != self._tried:
            self._tried = tried
            self._draw()

    def _take_puzzles(self, puzzles: tuple[Puzzle, ...]) -> None:
        self._puzzles = puzzles
        if self._actions.visible:
            self._ask()

    def _take_review(self, misses: list[tuple[DailyAnswer, Puzzle]]) -> None:
        assert self._result
        self._result.show_review(misses)

    def _do_without_review(self, problem: str) -> None:
        assert self._result
        self._result.do_without_review(problem)

    def _fail(self, problem: str) -> None:
        self._problem.set_text(problem)
        for control in (self._start, self._actions):
            control.set_visibility(False)
        self._again.set_visibility(True)
        self._screen.phase("waiting")
