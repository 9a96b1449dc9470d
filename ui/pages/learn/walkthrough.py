"""The page of a chapter that is played on set hands: one of the basics, or another game."""

from functools import partial

from engine.game.actions import Action
from engine.house.training.course.outline import BASICS, START, Chapter
from engine.house.training.course.prices import Play, by_both_charts
from engine.house.training.course.walkthrough import table_for
from ui.console.actions import Moves
from ui.console.playback import Playback
from ui.console.prices import PriceList
from ui.felt.felt import places_in_play
from ui.kit.elements import box, link, paragraph, tagged
from ui.kit.refreshing import Refreshing
from ui.pages.learn.pictures import captioned, fan
from ui.pages.learn.prices import cost_bars, waiting_for
from ui.pages.learn.screen import ChapterScreen
from ui.site.site import Site
from ui.words import course, prompts, results, rulebook
from ui.words.games import differences_from_blackjack

_VALUES = (("2h 7c Td", "Their number"), ("Js Qh Kc", "10"), ("As", "11 or 1"))
_BORROWED, _OWN = "By blackjack’s chart", "By its own chart"


class WalkthroughPage:
    def __init__(self, site: Site, chapter: Chapter) -> None:
        self._chapter, self._rules = chapter, table_for(chapter)
        self._screen = screen = ChapterScreen(site, course.title(chapter), self._move)
        self._walk = screen.learner.walkthrough(chapter, as_ended=screen.ended)
        self._deck, self._over, self._opened_at_end = screen.frame.deck, False, self._walk.finished
        self._prices, self._plays = PriceList(site.jobs), dict[str, Play]()
        if chapter not in BASICS:
            self._plays = dict(zip((_BORROWED, _OWN), by_both_charts(self._rules), strict=True))
            self._prices.want(self._plays.values())
        with screen.frame.main:
            self._playback = Playback(screen.frame, screen.felt, self._walk, self._draw)
        self._playback.redraw()
        if not self._walk.steps:
            self._introduce()

    def _introduce(self) -> None:
        chapter = self._chapter
        if chapter == BASICS[0]:
            self._open_with_the_aim()
        elif chapter in BASICS:
            self._offer_deal()
            self._screen.say(course.OPENINGS[chapter.name])
        else:
            self._list_differences(given=True)

    def _open_with_the_aim(self) -> None:
        with self._screen.cover("Beat the dealer", "The aim"):
            paragraph("Finish closer to 21 than the dealer does, without going over. Cards count like this:")
            captioned(self._deck, _VALUES)
            paragraph("These hands are for practice. Your own chips are safe.", "aside")
        self._offer_deal()

    def _list_differences(self, *, given: bool) -> None:
        rules, screen = self._rules, self._screen
        with screen.cover("What you are given" if given else "What is taken in return", rules.variant.name):
            for each in differences_from_blackjack(rules):
                if each.given == given:
                    self._difference(each.example, each.phrase, each.help)
        if given:
            screen.offer_next("And the catch?", partial(self._list_differences, given=False))
        else:
            self._offer_deal()

    def _difference(self, cards: str, name: str, words: str) -> None:
        with box("difference"):
            fan(self._deck, cards)
            with box():
                tagged("b", rulebook.opening(name))
                paragraph(words)

    def _offer_deal(self, label: str = "Deal") -> None:
        deal = partial(self._walk.deal, self._walk.table.round + 1)
        self._screen.offer_next(label, partial(self._walk.attempt, deal))

    def _move(self, prompt: int, action: Action) -> None:
        self._walk.attempt(partial(self._walk.act, prompt, action))

    def _draw(self, moving: bool) -> None:
        screen, walk = self._screen, self._walk
        table, offer, wanted = walk.table, walk.offer, walk.wanted
        screen.felt.draw(table, places_in_play(table, walk.player), moving=moving)
        screen.progress([True] * (table.round - (walk.phase != "betting" and table.round > 0)), len(walk.hands))
        if self._over or not (table.round or walk.pending):
            return
        if walk.phase == "betting":
            screen.shown.caption = results.headline(table, screen.frame.player)
            screen.say(course.LINES[self._chapter.name][table.round - 1].after)
            if walk.finished:
                self._finish()
            else:
                self._offer_deal("Next hand")
            return
        screen.shown.caption = prompts.question(walk)
        screen.say(course.LINES[self._chapter.name][table.round - 1].moves[walk.moves_made] if wanted else "")
        screen.offer_moves(Moves(table.rules, offer.actions, offer.prompt, offer.doubled, offer.free, wanted), wanted)

    def _finish(self) -> None:
        screen, chapter, self._over = self._screen, self._chapter, True
        if not self._opened_at_end:
            screen.keep(partial(screen.learner.finish, chapter))
            screen.mark_ended()
        if chapter in BASICS:
            screen.offer_chapter((*BASICS, START)[BASICS.index(chapter) + 1])
        else:
            screen.offer_next("What does it cost?", self._show_costs)

    def _show_costs(self) -> None:
        with self._screen.cover("What it costs in every $100", self._rules.variant.name):
            Refreshing("priced", self._prices, "known", self._build_costs)
            link("See its own chart", f"/strategy?preset={self._chapter.name}", "button")
            paragraph("To play it, choose it under Tables. The coach knows every move.", "aside")
        self._screen.offer_chapter(None)

    def _build_costs(self, known: dict[Play, float]) -> None:
        if all(play in known for play in self._plays.values()):
            cost_bars({name: known[play] for name, play in self._plays.items()}, lit=_OWN)
        else:
            waiting_for(self._prices)
