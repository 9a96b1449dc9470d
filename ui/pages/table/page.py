"""`/`: the player's own table."""

from nicegui import ui

from engine.game.refusal import Refused
from ui.console.console import Console
from ui.console.hand_over import hand_over_section
from ui.console.how_to_play import open_how_to_play
from ui.console.rules_form import RulesDialog
from ui.console.settings import open_settings, sound_button
from ui.felt.bound import BoundVisit
from ui.felt.felt import Felt, places_in_play, with_circles
from ui.felt.frame import TABLE_STYLES, Frame
from ui.felt.show import Show
from ui.kit.buttons import button
from ui.kit.node import Node
from ui.pages.table.count import TableCount
from ui.server.site import Site
from ui.words import prompts, rulebook


def register(site: Site) -> None:
    @ui.page("/")
    def page() -> None:
        TablePage(site)


class TablePage:
    def __init__(self, site: Site) -> None:
        self._frame = frame = Frame(site, "Blackjack", "/", (*TABLE_STYLES, "count"), fixed=True)
        self._visit = visit = BoundVisit(site.house, frame.player, frame.player)
        with frame.main:
            with Node("stage"):
                self._felt = Felt(frame.deck)
                self._count = TableCount(frame, visit)
            show = Show(frame, self._felt, visit, self._draw)
            Console(frame, visit)
        with frame.tools:
            rules = button(
                "",
                lambda: visit.attempt(self._open_rules),
                "quiet",
                data_testid="rules",
                title="Change the table’s rules",
            )
            rules.bind_text_from(visit, "slip", lambda slip: f"Rules: {rulebook.summary(slip.rules)}")
            button("How to play", lambda: open_how_to_play(frame.deck, visit.table.rules), "quiet")
            button("Settings", self._open_settings, "quiet", data_testid="settings")
        with frame.corner:
            sound_button(frame)
        show.redraw()

    def _draw(self, moving: bool) -> None:
        visit = self._visit
        self._felt.draw(visit.table, with_circles(places_in_play(visit.table, visit.player), visit), moving=moving)
        self._felt.message.set_text(prompts.message(visit))
        self._count.draw()

    def _open_settings(self) -> None:
        with open_settings(self._frame).body:
            self._count.settings()
            hand_over_section(self._frame)

    def _open_rules(self) -> None:
        visit = self._visit
        if visit.table.in_round:
            raise Refused("Finish this round first: the rules can change only between rounds.")
        RulesDialog(self._frame.site.jobs, lambda: self._frame.rules, visit.change_rules, "A change starts a new shoe.")
