"""`/`: the player's own table."""

from random import Random

from nicegui import ui

from engine.game.refusal import Refused
from engine.house.counting.own_table import OwnTable
from engine.house.readiness.readiness import ReadinessTests
from ui.console.bound import BoundVisit
from ui.console.console import Console
from ui.console.hand_over import hand_over_section
from ui.console.how_to_play import open_how_to_play
from ui.console.playback import Playback
from ui.console.rules_form import RulesDialog
from ui.console.settings import open_settings, sound_button
from ui.felt.felt import Felt, places_in_play, with_circles
from ui.kit.buttons import button
from ui.kit.elements import bind_attribute, box
from ui.kit.island import Island
from ui.pages.table.bound import BoundCount, BoundEdge, BoundSeat
from ui.pages.table.count import break_buttons, count_display, counter_notes
from ui.pages.table.dialogs import counter_settings, open_plan
from ui.pages.table.lobby import Lobby
from ui.pages.table.offers import offer_course, offer_daily
from ui.pages.table.sheets import check_sheet, ending_sheet
from ui.site.frame import TABLE_STYLES, Frame
from ui.site.site import Site
from ui.words import prompts, rulebook


def register(site: Site) -> None:
    @ui.page("/")
    def page() -> None:
        TablePage(site)


class TablePage:
    def __init__(self, site: Site) -> None:
        self._frame = frame = Frame(site, "Blackjack", "/", (*TABLE_STYLES, "count", "lobby"), fixed=True)
        frame.root.classes("tabbed")
        self._visit = visit = BoundVisit(site.house, frame.player, frame.player, OwnTable(site.house, frame.player))
        self._seat = seat = BoundSeat(visit, ReadinessTests(site.house, site.jobs, site.historian, frame.player))
        count = BoundCount(visit, seat, lambda: frame.preferences, Random())
        edge = BoundEdge(visit, seat, site.jobs, lambda: frame.preferences)
        with frame.main:
            with bind_attribute(box("stage"), "data_counted", count, "reading", lambda shown: bool(shown) or None):
                self._felt = Felt(frame.deck)
                with Island():
                    count_display(visit, count)
                    offer_course(frame, visit)
                    offer_daily(frame, visit, self._felt)
            playback = Playback(frame, self._felt, visit, self._draw)
            with Console(frame, visit) as console, Island():
                counter_notes(visit, seat, count, edge)
            break_buttons(visit, seat, console.bets.buttons)
        with Island():
            check_sheet(count)
            ending_sheet(seat)
        self._build_bar()
        playback.redraw()

    def _build_bar(self) -> None:
        frame, visit, seat = self._frame, self._visit, self._seat
        with frame.tools:
            button("How to play", lambda: open_how_to_play(frame, visit.table.rules, course=True), "quiet")
            plan = button("", lambda: open_plan(visit, seat), "quiet plan-button", data_testid="plan")
            plan.bind_text_from(seat, "state", lambda state: "Your test" if state.attempt else "Your plan")
            plan.bind_visibility_from(seat, "state", lambda state: state.adopted is not None)
            rules = button(
                "",
                lambda: visit.attempt(self._open_rules),
                "quiet",
                data_testid="rules",
                title="Change the table’s rules",
            )
            rules.bind_text_from(visit, "slip", lambda slip: f"Rules: {rulebook.summary(slip.rules)}")
            button("Settings", self._open_settings, "quiet", data_testid="settings")
        with frame.corner:
            button("Tables", lambda: Lobby(frame, visit, seat, self._open_rules), "to-tables", data_testid="tables")
            sound_button(frame)

    def _draw(self, moving: bool) -> None:
        visit = self._visit
        places = with_circles(places_in_play(visit.table, visit.player), visit)
        self._felt.draw(visit.table, places, moving=moving, totals=visit.conditions.totals)
        self._felt.message.set_text(prompts.message(visit))

    def _open_settings(self) -> None:
        dialog = open_settings(self._frame)
        with dialog.body:
            counter_settings(self._frame, self._visit, self._seat, dialog)
            hand_over_section(self._frame)

    def _open_rules(self) -> None:
        visit = self._visit
        if visit.table.in_round:
            raise Refused("Finish this round first: the rules can change only between rounds.")
        note = "A change starts a new shoe."
        if self._seat.state.adopted:
            note = "A change starts a new shoe and ends your plan, which was made for these rules."
        RulesDialog(self._frame.site.jobs, lambda: self._frame.rules, self._seat.change_rules, note)
