"""Shows a visit's steps at dealing pace, with their sounds and their narration."""

import asyncio
from collections.abc import Callable

from nicegui import ui

from engine.game import events as e
from engine.game.events import PlayerId
from engine.game.table import Step
from engine.house.play.pace import DEALER_PACE, FACTORS, pause_after
from engine.house.play.visit import Visit
from ui.felt.cues import cue, mood
from ui.felt.felt import Felt, guest_name
from ui.kit.buttons import button
from ui.kit.island import Island
from ui.kit.node import Node
from ui.kit.redraw_queue import REDRAW_QUEUE
from ui.site.frame import Frame
from ui.words.narration import narration, whole_state

_SKIP = "e => e.currentTarget.querySelector('[data-phase=dealing]') && emit()"


class Playback:
    """Plays a visit's steps out on a felt. `draw` is called after each, with whether cards should move.

    A `brief` one, for a room full of phones, sends a pass round the table as one update.
    """

    def __init__(
        self,
        frame: Frame,
        felt: Felt,
        visit: Visit,
        draw: Callable[[bool], None],
        name: Callable[[PlayerId], str] = guest_name,
        *,
        brief: bool = False,
    ) -> None:
        self._frame, self._felt, self._draw, self._name, self._brief = frame, felt, draw, name, brief
        self._timer: asyncio.TimerHandle | None = None
        self._spoken: list[str] = []
        self._shown: tuple[object, ...] = ()
        self._count = 0
        self._live = Node("unseen", "", aria_live="polite", role="status")
        frame.main.on("click", self.skip, js_handler=_SKIP)
        self._client = ui.context.client
        self._client.on_connect(self.redraw_soon)
        self._client.on_delete(self._close)
        with Island():
            button("Read out the table", self._read_out, "unseen", "T", data_testid="read-out")
        frame.on_preferences.subscribe(self.redraw)
        self._attach(visit)

    def follow(self, visit: Visit) -> None:
        """Close the visit shown so far and show another."""
        self._close()
        self._attach(visit)
        self._felt.sweep()
        self._live.set_text("")
        self._spoken.clear()
        self.redraw()

    def redraw(self) -> None:
        """Draw the page at once, with any news that was waiting its turn."""
        if REDRAW_QUEUE.withdraw(self._go_on):
            self._go_on()
        else:
            self.visit.refresh()
            self._paint(moving=False)

    def redraw_soon(self) -> None:
        """Draw the page when its turn comes. A page that has lost its connection is drawn when it is back."""
        if not self._timer and self._client.has_socket_connection:
            self._queue()

    def skip(self) -> None:
        """Show all that is left at once, unless the cards come at a dealer's pace."""
        if not self._unhurried:
            self._stop()
            self._play(0)

    @property
    def _unhurried(self) -> bool:
        return self.visit.conditions.dealer_pace and not self._frame.speed_asked

    def _attach(self, visit: Visit) -> None:
        self.visit = visit
        visit.on_news.subscribe(self.redraw_soon)
        visit.on_press.subscribe(self.redraw)

    def _read_out(self) -> None:
        state = whole_state(self.visit, self._name)
        self._live.set_text(f"{state} " if self._live.text == state else state)  # a screen reader repeats only a change

    def _paint(self, *, moving: bool) -> None:
        visit = self.visit
        with self._felt:
            self._draw(moving)
        if (shown := (id(visit), visit.table.seq, visit.balance)) != self._shown:
            self._shown, self._count = shown, max(self._count + 1, visit.table.seq)
        self._felt.set(data_phase=visit.phase, data_step=self._count, data_mood=mood(self._felt.table, visit.player))

    def _queue(self) -> None:
        """Join the backlog, at the front for a display or for a player who is about to be asked something."""
        visit = self.visit
        latest = visit.pending[-1].table if visit.pending else visit.table
        mine = latest.prompt_for(visit.player or 0) or (visit.table.in_round and not latest.in_round)
        REDRAW_QUEUE.add(self._go_on, urgent=visit.player is None or bool(mine))

    def _go_on(self) -> None:
        self._play(DEALER_PACE if self._unhurried else FACTORS[self._frame.speed])

    def _play(self, pace: float) -> None:
        self._timer = None
        visit, pause, sound = self.visit, 0.0, ""
        had_steps = bool(visit.pending)
        while visit.pending:
            step = visit.advance()
            if sentence := narration(step, visit.player, self._name, totals=visit.conditions.totals):
                self._spoken.append(sentence)
            sound = cue(step, visit.player) or sound
            if not (pace and visit.pending):
                continue
            behind = visit.pending[-1].table.round > step.table.round + (not step.table.in_round)
            pause += 0 if behind else pace * pause_after(step)  # a round that the table has left behind is not dwelt on
            if pause and not (self._brief and _one_pass(step, visit.pending[0])):
                break
        if sound:
            self._felt.set(data_cue=f"{sound} {visit.table.seq}")
        if visit.pending:
            self._timer = asyncio.get_running_loop().call_later(pause, self._queue)
        elif self._spoken:
            self._live.set_text(" ".join(self._spoken))
            self._spoken.clear()
        if visit.pending or not had_steps:  # a visit refreshes itself after its last step
            visit.refresh()
        self._paint(moving=bool(pace))

    def _stop(self) -> None:
        REDRAW_QUEUE.withdraw(self._go_on)
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _close(self) -> None:
        self._stop()
        self.visit.close()


def _one_pass(step: Step, following: Step) -> bool:
    """Return whether the dealer is going round the table, dealing or paying."""
    match step.event, following.event:
        case (e.CardDealt(spot=int(one)), e.CardDealt(spot=int(other))) | (e.Settled(spot=one), e.Settled(spot=other)):
            return one != other
    return False
