"""`/`: the player's own table."""

from nicegui import ui

from engine.game.refusal import Refused
from engine.house.house import PRIVATE_SPOTS
from ui.console.console import Console
from ui.console.how_to_play import open_how_to_play
from ui.console.rules_form import RulesDialog
from ui.console.settings import open_settings, sound_button
from ui.felt.felt import Felt, places_in_play
from ui.felt.frame import TABLE_STYLES, Frame
from ui.felt.place import Place
from ui.felt.show import BoundVisit, Show
from ui.kit.buttons import button
from ui.kit.node import Node
from ui.pages.table.count import TableCount
from ui.server.site import Site
from ui.words import rulebook


def register(site: Site) -> None:
    @ui.page("/")
    def page() -> None:
        TablePage(site)


class TablePage:
    def __init__(self, site: Site) -> None:
        self.frame = frame = Frame(site, "Blackjack", "/", (*TABLE_STYLES, "count"), fixed=True)
        self.visit = visit = BoundVisit(site.house, frame.player, frame.player)
        with frame.main:
            with Node("stage"):
                self.felt = Felt(frame.deck)
                self._count = TableCount(frame, visit)
            self.show = Show(frame, self.felt, visit, self._draw)
            self.console = Console(frame, visit, self.show.redraw, visit.rebuy)
        with frame.tools:
            self._rules = button("", lambda: self.console.attempt(self._open_rules), "quiet", data_testid="rules")
            button("How to play", lambda: open_how_to_play(frame.deck, visit.table.rules), "quiet")
            button("Settings", self._open_settings, "quiet", data_testid="settings")
        with frame.corner:
            sound_button(frame)
        self.show.on_step.append(self.console.coach.hear)
        frame.on_preferences.append(self.show.redraw)
        self.show.redraw()

    def _draw(self, moving: bool) -> None:
        visit = self.visit
        circles = [Place(number, stake=0 if visit.broke else visit.stake) for number in PRIVATE_SPOTS[: visit.spots]]
        self.felt.draw(visit.table, places_in_play(visit.table, visit.player) or circles, moving=moving)
        self.felt.message.set_text(self.console.message())
        self.console.draw(rebuy=visit.house.bankroll_for(visit.table.rules))
        self._count.draw()
        if visit.phase == "betting" or not self._rules.text:
            self._rules.set(title="Change the table’s rules").set_text(f"Rules: {rulebook.summary(visit.table.rules)}")

    def _open_settings(self) -> None:
        with open_settings(self.frame).body:
            self._count.settings()

    def _open_rules(self) -> None:
        if self.visit.table.in_round:
            raise Refused("Finish this round first: the rules can change only between rounds.")
        RulesDialog(
            self.frame.site.jobs, self.visit.table.rules, self.visit.change_rules, "A change starts a new shoe."
        )
