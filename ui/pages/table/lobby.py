"""The lobby: every table to choose from, rules of one's own, and company."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from engine.game.cards import Card
from engine.game.refusal import Refused
from engine.game.rules import PRESETS, Rules
from engine.house.play.visit import Visit
from engine.house.readiness.seat import CounterSeat
from engine.house.workers.consulting import edge_of
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.elements import bind_attribute, box, heading, link, set_attributes, tagged
from ui.kit.forms import Problem
from ui.pages.table.dialogs import choose_bots, close_unless_refused
from ui.site.caller import on_this_machine
from ui.site.frame import Frame
from ui.site.page_work import PageWork
from ui.words import rulebook, tables
from ui.words.tables import TableBlurb


class Lobby(Dialog):
    """A press on a table sits the player there, or says why it cannot."""

    def __init__(self, frame: Frame, visit: Visit, seat: CounterSeat, make_your_own: Callable[[], None]) -> None:
        super().__init__("Tables", "lobby")
        self._frame, self._visit, self._seat = frame, visit, seat
        self._unpriced: list[tuple[Rules, ui.label]] = []
        self._pricing = PageWork[Rules, float](
            lambda rules: frame.site.jobs.run_short(edge_of, rules), self._priced, self._not_priced
        )
        with self.body:
            self._tables()
            with box("company"):
                with box():
                    heading("Company", level=3)
                    choose_bots(visit, seat, "company")
                with box():
                    self._friends()
        with self.foot:
            self._problem = Problem()
            ending = " Another table ends your plan." if seat.state.adopted else ""
            ui.label(f"Costs are for perfect play. Your chips go with you.{ending}").classes("edge field-help")
            button("Make your own", partial(self._leave_by, make_your_own), data_testid="own-rules")
        self._price_next()

    def _tables(self) -> None:
        blackjack = [name for name in tables.BLURBS if PRESETS[name].countable]
        with box("tables"):
            if (own := self._frame.site.house.defaults.rules) not in PRESETS.values():
                self._table(None, own, tables.SERVERS_OWN)
            for name in blackjack:
                self._table(name, PRESETS[name], tables.BLURBS[name])
        heading("Three other games", level=3)
        with box("tables"):
            for name in [name for name in tables.BLURBS if name not in blackjack]:
                self._table(name, PRESETS[name], tables.BLURBS[name])

    def _table(self, preset: str | None, rules: Rules, blurb: TableBlurb) -> None:
        choice = box("table-choice", tag="button", type="button", data_testid="table-choice", data_preset=preset)
        choice.on("click", partial(self._leave_by, partial(self._sit, rules)), args=[])
        bind_attribute(choice, "aria_current", self._visit, "slip", lambda slip: slip.rules == rules or None)
        with choice:
            with box("table-picture", data_cloth=rulebook.cloth(rules)):
                set_attributes(Fan(self._frame.deck), aria_hidden="true").lay(
                    [Card(card) for card in blurb.cards.split()]
                )
                ui.label(rulebook.opening(rulebook.phrase(rules, "blackjack_pays"))).classes("table-print")
                here = ui.label("You are here").classes("table-here")
                here.bind_visibility_from(self._visit, "slip", lambda slip: slip.rules == rules)
            ui.label(rulebook.PRESET_NAMES.get(preset or "", "House table")).classes("table-name")
            ui.label(blurb.special).classes("table-special")
            ui.label(tables.stakes(rules)).classes("table-stakes")
            self._unpriced.append((rules, ui.label("Working out its cost…").classes("table-cost")))

    def _friends(self) -> None:
        heading("Play with friends", level=3)
        ui.label("A shared table goes on a big screen. Friends scan its code, and play on their own phones.")
        if not on_this_machine(ui.context.client.request):
            ui.label("To join one, scan the code on its screen.")
            return
        if not self._frame.site.address.public():
            with box("field-help"):
                tagged("span", "So that their phones can reach it, start Upcard again with ")
                tagged("code", "--lan", translate="no")
        link("Open a shared table", "/kiosk", "button")

    def _sit(self, rules: Rules) -> None:
        if self._visit.table.in_round and rules != self._visit.table.rules:
            raise Refused("Finish this round first: you can change tables only between rounds.")
        self._seat.change_rules(rules)

    def _leave_by(self, request: Callable[[], None]) -> None:
        close_unless_refused(self, request, self._problem)

    def _price_next(self) -> None:
        if self._unpriced:
            self._pricing.ask(self._unpriced[0][0])

    def _priced(self, edge: float) -> None:
        if not self.body.is_deleted:
            self._unpriced.pop(0)[1].set_text(tables.cost(edge))
            self._price_next()

    def _not_priced(self, why: str) -> None:
        if not self.body.is_deleted:
            for _, label in self._unpriced:
                label.set_text("")
            self._problem.set_text(why)
