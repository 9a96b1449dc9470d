"""Shows a visit's steps at dealing pace, with their sounds and their narration."""

import asyncio
from collections.abc import Callable

from nicegui import binding, ui

from engine.game import events as e
from engine.game.actions import Action
from engine.game.events import PlayerId
from engine.game.table import Step, Table
from engine.house.pace import FACTORS, pause_after
from engine.house.visit import Visit
from ui.felt.felt import Felt, guest_name
from ui.felt.frame import Frame
from ui.kit.node import Node
from ui.server.backlog import BACKLOG
from ui.words.narration import narration

_SKIP = "e => e.currentTarget.querySelector('[data-phase=dealing]') && emit()"


class BoundVisit(Visit):
    """A visit whose money pushes its changes to the elements bound to it."""

    balance = binding.BindableProperty()
    stake = binding.BindableProperty()


class Show:
    """`draw` is called with whether cards should move. Each of `on_step` gets the table before a step, and the step.

    A `brief` show, for a room full of phones, sends a pass round the table as one update.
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
        self.on_step: list[Callable[[Table, Step], None]] = []
        self._timer: asyncio.TimerHandle | None = None
        self._spoken: list[str] = []
        self._shown: tuple[object, ...] = ()
        self._count = 0
        self._live = Node("unseen", "", aria_live="polite", role="status")
        frame.main.on("click", self.skip, js_handler=_SKIP)
        self._client = ui.context.client
        self._client.on_connect(self.redraw_soon)
        self._client.on_delete(self._close)
        self.visit = visit
        visit.on_news = self.redraw_soon

    def follow(self, visit: Visit) -> None:
        """Close the visit shown so far and show another."""
        self._close()
        self.visit = visit
        visit.on_news = self.redraw_soon
        self._felt.sweep()
        self._live.set_text("")
        self._spoken.clear()
        self.redraw()

    def redraw(self) -> None:
        """At once, and with any news that was waiting its turn."""
        if BACKLOG.withdraw(self._go_on):
            self._go_on()
        else:
            self._paint(moving=False)

    def redraw_soon(self) -> None:
        """A page that was closed or reloaded lives on for a while, in case it comes back. Its news waits till then."""
        if not self._timer and self._client.has_socket_connection:
            self._queue()

    def skip(self) -> None:
        self._stop()
        self._play(0)

    def _paint(self, *, moving: bool) -> None:
        visit = self.visit
        with self._felt:
            self._draw(moving)
        if (shown := (id(visit), visit.table.seq, visit.balance)) != self._shown:
            self._shown, self._count = shown, max(self._count + 1, visit.table.seq)
        self._felt.set(data_phase=visit.phase, data_step=self._count)

    def _queue(self) -> None:
        """A display goes first, and so does a player who is about to be asked for a move or a new bet."""
        visit = self.visit
        latest = visit.pending[-1].table if visit.pending else visit.table
        mine = latest.prompt_for(visit.player or 0) or (visit.table.in_round and not latest.in_round)
        BACKLOG.add(self._go_on, urgent=visit.player is None or bool(mine))

    def _go_on(self) -> None:
        self._play(FACTORS[self._frame.speed])

    def _play(self, pace: float) -> None:
        self._timer = None
        visit, pause, cue = self.visit, 0.0, ""
        while visit.pending:
            before = visit.table
            step = visit.advance()
            for listener in self.on_step:
                listener(before, step)
            if sentence := narration(step, visit.player, self._name):
                self._spoken.append(sentence)
            cue = _cue(step, visit.player) or cue
            if not (pace and visit.pending):
                continue
            behind = visit.pending[-1].table.round > step.table.round + (not step.table.in_round)
            pause += 0 if behind else pace * pause_after(step)  # a round that the table has left behind is not dwelt on
            if pause and not (self._brief and _one_pass(step, visit.pending[0])):
                break
        if cue:
            self._felt.set(data_cue=f"{cue} {visit.table.seq}")
        if visit.pending:
            self._timer = asyncio.get_running_loop().call_later(pause, self._queue)
        elif self._spoken:
            self._live.set_text(" ".join(self._spoken))
            self._spoken.clear()
        self._paint(moving=bool(pace))

    def _stop(self) -> None:
        BACKLOG.withdraw(self._go_on)
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _close(self) -> None:
        self._stop()
        self.visit.close()


def _one_pass(step: Step, following: Step) -> bool:
    """Whether the dealer is going round the table, dealing or paying."""
    match step.event, following.event:
        case (e.CardDealt(spot=int(one)), e.CardDealt(spot=int(other))) | (e.Settled(spot=one), e.Settled(spot=other)):
            return one != other
    return False


def _cue(step: Step, me: PlayerId | None) -> str:
    """The sound for a step, from static/sound.js."""
    match step.event:
        case e.CardDealt() | e.HoleDealt() | e.HoleShown():
            return "card"
        case e.BetPlaced() | e.Acted(action=Action.DOUBLE | Action.SPLIT | Action.INSURE):
            return "chips"
        case e.Settled(returned=returned) if returned:
            return "chips"
        case e.Asked(spot) if len(step.table.seats) > 1 and step.table.spot(spot).player == me:
            return "turn"
        case e.RoundEnded() if me is not None and sum(spot.net for spot in step.table.spots_of(me)) > 0:
            return "win"
        case e.Refilled():
            return "shuffle"
    return ""
