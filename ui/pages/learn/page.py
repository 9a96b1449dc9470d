"""`/learn`: what to do next, the way to other practice, and the course's chapters. Under it, a page for each."""

from collections.abc import Sequence
from functools import partial

from nicegui import binding, ui

from engine.analysis.strategy.thumbs import MOST_THUMBS, Thumbs
from engine.game.rules import Rules
from engine.house.training.course.learner import Learner
from engine.house.training.course.outline import BASICS, CASINO, OTHER_GAMES, START, TEST, Chapter, Outline
from engine.house.training.course.prices import Play
from engine.house.training.daily import Daily
from ui.console.prices import PriceList
from ui.kit.buttons import button
from ui.kit.elements import box, heading, link, paragraph, tagged
from ui.kit.following import follow
from ui.kit.forms import Problem
from ui.kit.refreshing import Refreshing
from ui.pages.learn.casino import CasinoPage
from ui.pages.learn.pictures import fan
from ui.pages.learn.quiz import QuizPage
from ui.pages.learn.screen import path_to
from ui.pages.learn.walkthrough import WalkthroughPage
from ui.site.frame import Frame
from ui.site.page_work import PageWork
from ui.site.site import Site
from ui.words import course, daily, results, rulebook

_QUIZZES = (START, TEST, *(Chapter(f"rule-{number}") for number in range(1, MOST_THUMBS + 1)))
_GAME_CARDS = ("6s 7s 8s", "6d 5s", "Kd 6c")


def register(site: Site) -> None:
    @ui.page("/learn")
    def page() -> None:
        LearnPage(site)

    @ui.page(path_to(CASINO))
    def casino() -> None:
        CasinoPage(site)

    for chapter in (*BASICS, *OTHER_GAMES, *_QUIZZES):
        _register_chapter(site, chapter)


def _register_chapter(site: Site, chapter: Chapter) -> None:
    @ui.page(path_to(chapter))
    def page() -> None:
        (QuizPage if chapter in _QUIZZES else WalkthroughPage)(site, chapter)


@binding.bindable_dataclass
class LearnState:
    course: tuple[Outline, Rules]  # with the rules at the player's table; it has no rules of thumb until derived
    problem: str = ""


class LearnPage:
    def __init__(self, site: Site) -> None:
        self._frame = frame = Frame(site, "Learn", "/learn", ("course", "learn"))
        self._learner = learner = Learner(site.house, site.jobs, site.bookmarks, frame.player)
        self._shown, self._table = LearnState((Outline(Thumbs(), learner.standings), frame.rules)), learner.table
        self._prices, self._daily = PriceList(site.jobs), Daily(site.house, site.jobs, frame.player)
        self._days = self._daily.record()
        with frame.main.classes("learn"):
            with box("ways-in"):
                Refreshing("cloth-panel hero", self._shown, "course", self._build_hero, data_testid="hero")
                self._build_doors()
            Refreshing("chapters", self._shown, "course", self._build_chapters, data_testid="chapters")
        self._outlining = PageWork(learner.outline, self._show, partial(setattr, self._shown, "problem"))
        self._outlining.ask(self._table)
        follow(learner.version, lambda: self._outlining.ask(learner.table))

    def _show(self, outline: Outline) -> None:
        self._table = self._learner.table
        self._shown.course, self._shown.problem = (outline, self._frame.rules), ""
        steps = [outline.thumbs.first(count) for count in range(len(outline.rules) + 1)]
        plays = [Play(self._table, way) for way in (outline.learned, *steps)]
        self._prices.want([*plays, Play(self._table, self._table)])

    def _build_hero(self, shown: tuple[Outline, Rules]) -> None:
        outline, _ = shown
        following = outline.next
        if not outline.standings:
            fan(self._frame.deck, "As Kh")
            heading("Blackjack in fifteen minutes")
            paragraph("Play set hands with a coach, from your first card to a real casino. No chips at risk.")
            label = "Carry on" if self._learner.has_begun(BASICS[0]) else "Start the course"
            link(label, path_to(BASICS[0]), "button primary wide", data_testid="continue")
            link("I know the rules: teach me strategy", path_to(START), "button quiet")
        elif not outline.rules and following not in BASICS:
            fan(self._frame.deck, "As Kh")  # until it is known which rule is next
        elif following:
            again = outline.standing(following) == "practise"
            number = f": {course.short_title(following)}" if following.thumb else ""
            ui.label(f"{'To practise' if again else 'Up next'}{number}").classes("eyebrow")
            heading(course.title(following))
            self._build_progress(outline)
            link("Continue", path_to(following), "button primary wide", data_testid="continue")
        else:
            ui.label("Course complete").classes("eyebrow")
            heading("You are ready for a table")
            self._build_progress(outline)
            label = "See today’s result" if self._days.today in self._days.scores else "Play today’s hands"
            link(label, "/daily", "button primary wide", data_testid="continue")

    def _build_progress(self, outline: Outline) -> None:
        if not outline.rules:
            return
        done = [outline.standing(chapter) == "done" for chapter in outline.chapters]
        with box("pips", role="img", aria_label=f"{sum(done)} of {len(done)} chapters done"):
            for each in done:
                box(data_mark="right" if each else None)
        if outline.learned.learned or outline.standing(START):
            play = Play(self._table, outline.learned)
            paragraph(data_testid="cost").bind_text_from(self._prices, "known", partial(_your_cost, play))

    def _build_doors(self) -> None:
        deck = self._frame.deck
        with box("doors", tag="nav", aria_label="Practice"):
            with link("", "/daily", "door", data_testid="to-daily"):
                fan(deck, "9h 7c")
                answered = len(self._daily.try_of(self._days.today).answers)
                _door_words(daily.TITLE, daily.at_a_glance(self._days, answered))
            with link("", "/strategy", "door", data_testid="to-chart"):
                box("little-chart")
                _door_words("The chart", "The best play for every hand")
            with link("", "/train", "door", data_testid="to-drills"):
                box("little-stack")
                _door_words("Drills", "The whole chart, then card counting")

    def _build_chapters(self, shown: tuple[Outline, Rules]) -> None:
        outline, _ = shown
        heading("The game")
        self._build_trail(outline, BASICS)
        with box("trail-head"):
            heading("Rules of thumb")
            tagged("span", "Cost in every $100", "aside")
        self._build_trail(outline, [START, *outline.rules], priced=True)
        if outline.rules:
            self._build_chart_note()
        else:
            paragraph("" if self._frame.site.jobs.ready else results.WARMING_UP, "aside").bind_visibility_from(
                self._shown, "problem", value=""
            )
        Problem().bind_text_from(self._shown, "problem")
        button("Try again", ui.navigate.reload).bind_visibility_from(self._shown, "problem", bool)
        heading("Ready for a table")
        self._build_trail(outline, [TEST, CASINO])
        heading("Other games")
        with box("doors"):
            for chapter, cards in zip(OTHER_GAMES, _GAME_CARDS, strict=True):
                with link("", path_to(chapter), "door", data_testid=f"chapter-{chapter.name}"):
                    fan(self._frame.deck, cards)
                    tagged("b", f"{'✓ ' if outline.standing(chapter) else ''}{course.title(chapter)}")

    def _build_chart_note(self) -> None:
        table, own = self._table, self._table == self._frame.rules
        whose = f"your table, {rulebook.rules_name(table)}" if own else "Classic blackjack, not the game at your table"
        note, play = f"These rules are worked out for {whose}.", Play(table, table)

        def words(known: dict[Play, float]) -> str:
            return f"{note} The full chart {' '.join(course.costs(known[play]))}." if play in known else note

        paragraph("", "aside", data_testid="chart-cost").bind_text_from(self._prices, "known", words)

    def _build_trail(self, outline: Outline, chapters: Sequence[Chapter], *, priced: bool = False) -> None:
        with box("trail", tag="ol"):
            for number, chapter in enumerate(chapters):
                standing = outline.standing(chapter)
                here = "step" if chapter == outline.next and outline.rules else None
                with box(tag="li"), link("", path_to(chapter), data_standing=standing, aria_current=here) as row:
                    row.props["data-testid"] = f"chapter-{chapter.name}"
                    mark = "✓" if standing == "done" else str(number) if chapter.thumb else ""
                    tagged("span", mark, "trail-mark", role="img", aria_label=standing or "To do")
                    tagged("span", f"{course.title(chapter)}{' · practise this' if standing == 'practise' else ''}")
                    if priced:
                        play = Play(self._table, outline.thumbs.first(number))
                        tagged("b").bind_text_from(self._prices, "known", partial(_amount, play))


def _door_words(name: str, about: str) -> None:
    tagged("b", name)
    tagged("span", about, "aside")


def _amount(play: Play, known: dict[Play, float]) -> str:
    return course.per_hundred(known[play]) if play in known else ""


def _your_cost(play: Play, known: dict[Play, float]) -> str:
    return f"Your play now {' '.join(course.costs(known[play]))} in every $100." if play in known else "\u00a0"
