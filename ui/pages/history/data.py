"""The buttons that export a player's data, start them afresh, or delete them."""

from functools import partial

from nicegui import ui

from engine.game.money import dollars
from engine.house.history.record import Record
from engine.house.workers.latest import Latest
from ui.kit.buttons import Press, button
from ui.kit.dialog import Dialog
from ui.kit.elements import box, link, paragraph
from ui.kit.forms import Problem
from ui.site.frame import Frame

_OTHERS = "Other players keep their own record of any table that you shared, and a casino night keeps its standings"


def data_panel(frame: Frame, record: Record) -> None:
    ask_first = partial(EraseDialog, frame, record)
    with box("your-data"):
        paragraph("Your data is kept on this server, and no other player can open it.", "lead")
        with ui.row():
            link("Download as CSV", "/history.csv", "button", download="upcard-history.csv", data_testid="csv")
            button("Start afresh", partial(ask_first, everything=False), "danger", data_testid="afresh")
            button("Delete all my data", partial(ask_first, everything=True), "danger", data_testid="delete")


class EraseDialog(Dialog):
    """Says what will go, and erases it once the player agrees."""

    def __init__(self, frame: Frame, record: Record, *, everything: bool) -> None:
        super().__init__("Delete all your data?" if everything else "Start afresh?", "erasing")
        self._frame, self._everything = frame, everything
        self._verb = "Delete everything" if everything else "Erase and start afresh"
        self._erasing = Latest(record.erase, lambda _: self._done(), self._offer)
        with self.body:
            for sentence in (*self._warnings(), "This cannot be undone."):
                paragraph(sentence)
        with self.foot:
            self._problem = Problem(data_testid="erase-problem")
            button("Cancel", self.close)
            self._confirm = Press("", self._erase, "danger", data_testid="confirm")
        self._offer("")

    def _warnings(self) -> tuple[str, str]:
        if self._everything:
            gone = "Your rounds, chips, settings, name, plans, training and daily hands will all be deleted."
            return f"{gone} This browser will be a new player.", f"{_OTHERS}, without your name."
        bankroll = dollars(self._frame.site.house.defaults.bankroll)
        stay = "Your rules, settings, plans, training and daily hands stay."
        gone = "Your rounds, your chips and any readiness test under way will be erased."
        return f"{gone} You will start again with {bankroll}. {stay}", f"{_OTHERS}."

    def _offer(self, problem: str) -> None:
        self._problem.set_text(problem)
        self._confirm.set_text(self._verb)
        self._confirm.offer(0)

    def _erase(self, _: int) -> None:
        self._problem.set_text("")
        self._confirm.set_text("Erasing…")
        self._confirm.offer(None)
        self._erasing.ask(self._everything)

    def _done(self) -> None:
        self._frame.site.floor.announce()
        self._frame.site.reload_pages_of(self._frame.player)
