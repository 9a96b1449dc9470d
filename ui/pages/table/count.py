"""Counting at the player's own table: bots for company, the count on display, and surprise checks. Style: `count`."""

import random

from engine.analysis.counting.systems import SYSTEMS, running_count, signed, true_count
from engine.game.cards import PACK
from engine.game.refusal import Refused
from engine.house.companions import COMPANION_SPOTS
from engine.house.visit import Visit
from ui.console.counting import counting_settings
from ui.console.keypad import Keypad
from ui.felt.frame import Frame
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.forms import Choice, Problem, Switch
from ui.kit.node import Node

ROUNDS_BETWEEN_CHECKS = (2, 6)


class TableCount:
    """It counts the table as shown so far, so a card counts when it is turned. Build it in the stage.

    While checks are on, the display stays covered. A look lasts until the next deal, and puts off the next check.
    """

    def __init__(self, frame: Frame, visit: Visit) -> None:
        self._frame, self._visit = frame, visit
        self._covered = self._checking = frame.preferences.count_checks
        self._round = visit.table.round
        self._put_off()
        self._right = self._checks = 0
        self._asking: tuple[Dialog, int] | None = None  # and the table's seq
        with button("", self._toggle, "count", "K", data_testid="count") as self._display:
            self._running = _figure("Running", "running-count")
            self._true = _figure("True", "true-count")

    def settings(self) -> None:
        frame, chosen = self._frame, self._frame.preferences
        Node("settings-head", "Counting", tag="h3")
        self._choose_bots()
        Switch(
            "Show the count",
            chosen.show_count,
            lambda on: frame.prefer(show_count=on),
            "On the table. Press it to cover it up.",
            data_testid="show-count",
        )
        Switch(
            "Surprise count checks",
            chosen.count_checks,
            lambda on: frame.prefer(count_checks=on),
            "Every few rounds. The count stays covered unless you look.",
            data_testid="count-checks",
        )
        counting_settings(frame)

    def _choose_bots(self) -> None:
        options = {count: str(count or "None") for count in range(len(COMPANION_SPOTS) + 1)}
        help_ = "They play by the chart, and you see more cards."
        bots = Choice("Bots", options, self._visit.companions, lambda count: seat(count), help_, data_testid="bots")
        problem = Problem()

        def seat(count: int) -> None:
            problem.set_text("")
            try:
                self._visit.seat_companions(count)
            except Refused as refusal:
                problem.set_text(str(refusal))
                bots.set(self._visit.companions)

    def draw(self) -> None:
        chosen, table = self._frame.preferences, self._visit.table
        if chosen.count_checks != self._checking:
            self._covered = self._checking = chosen.count_checks
            self._put_off()
        if table.round != self._round:
            self._round, self._covered = table.round, self._covered or self._checking
        if self._asking and self._asking[1] != table.seq:  # play went on, in this tab or another
            if not self._asking[0].body.is_deleted:
                self._asking[0].close()
            self._asking = None
        if self._checking and self._visit.phase == "betting" and table.dealt and table.round >= self._check_at:
            self._check()
        self._display.set_visibility(chosen.show_count)
        if chosen.show_count:
            self._draw_figures()

    def _draw_figures(self) -> None:
        chosen, running = self._frame.preferences, self._count
        system = SYSTEMS[chosen.system]
        true = true_count(running, sum(self._visit.table.unseen), chosen.rounding)
        self._running.set_text("?" if self._covered else signed(running))
        self._true.set_text("?" if self._covered else signed(true))
        self._display.set(
            title=f"{system.name}: {'show' if self._covered else 'cover'} the count (K)",
            data_unbalanced=not system.balanced or None,
        )

    @property
    def _count(self) -> float:
        table = self._visit.table
        return running_count(SYSTEMS[self._frame.preferences.system], table.rules.decks, table.unseen)

    def _put_off(self) -> None:
        self._check_at = self._visit.table.round + random.randint(*ROUNDS_BETWEEN_CHECKS)

    def _toggle(self) -> None:
        self._covered = not self._covered
        self._check_at = max(self._check_at, self._visit.table.round + 1)
        self.draw()

    def _check(self) -> None:
        self._put_off()
        running, cards_left = self._count, sum(self._visit.table.unseen)
        dialog = Dialog("What is the running count?", "count-check")
        self._asking = dialog, self._visit.table.seq

        def answer(_: int, count: float) -> None:
            self._checks += 1
            self._right += count == running
            said = "✓ Right: it is" if count == running else f"✗ You said {signed(count)}. It is"
            keypad.set_visibility(False).offer(None)
            verdict.set_text(f"{said} {signed(running)}, with {cards_left / len(PACK):.1f} decks left.")
            with dialog.foot:
                Node("field-help", f"{self._right} of {self._checks} right")
                button("Play on", dialog.close, "primary", "Space", data_testid="play-on")
            self._covered = False
            self.draw()

        with dialog.body:
            keypad = Keypad(answer, halves=SYSTEMS[self._frame.preferences.system].has_halves)
            verdict = Node("", "", tag="p", role="status", data_testid="check-verdict")
        keypad.offer(self._round)


def _figure(name: str, testid: str) -> Node:
    with Node(f"count-{name.lower()}", tag="span"):
        Node("", name, tag="small", data_short=f"{name[0]}C")
        return Node("", "", tag="b", data_testid=testid)
