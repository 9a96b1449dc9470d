"""A player's controls: balance, bet, moves and coach. The private table, the phone and the touch screen share it."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from engine.game.actions import Action
from engine.game.money import dollars
from engine.game.offers import price, unaffordable
from engine.game.refusal import Refused, Stale
from engine.house.visit import Visit
from ui.console.actions import ActionButtons
from ui.console.bets import BetControls
from ui.console.coach_panel import CoachPanel
from ui.felt.frame import Frame
from ui.kit.buttons import Press
from ui.kit.forms import Problem
from ui.kit.node import Node
from ui.words import results


class Console(Node):
    """`visit` must be a `BoundVisit`. `redraw` draws the whole page again."""

    def __init__(self, frame: Frame, visit: Visit, redraw: Callable[[], None], rebuy: Callable[[], None]) -> None:
        super().__init__("console")
        self.visit, self._redraw = visit, redraw
        self._refused_at = -1
        self._busy = False
        with self:
            with Node("purse") as self.purse:
                Node("eyebrow", "Balance")
                ui.label().classes("balance").props("data-testid=balance").bind_text_from(visit, "balance", dollars)
            with Node("controls") as self.controls:
                self.bets = BetControls(visit, self.attempt)
                self.actions = ActionButtons(self._act)
                self._rebuy = Press("", lambda _: self.attempt(rebuy), "primary wide", "B", data_testid="rebuy")
                self.problem = Problem("refusal")
            self.coach = CoachPanel(frame, visit, self.actions.suggest)

    def attempt(self, move: Callable[[], object]) -> None:
        """Make a move. A refusal is shown; a press that came too late is not worth a word."""
        if self._busy:  # a bound field is following the move in hand
            return
        self._busy = True
        self.problem.set_text("")
        try:
            move()
        except Stale:
            pass
        except Refused as refusal:
            self.problem.set_text(str(refusal))
            self._refused_at = self.visit.table.round
        finally:
            self._busy = False
        self._redraw()

    def draw(self, *, open_: bool = True, rebuy: int = 0) -> None:
        """A table that is not `open_` takes no moves. `rebuy` is what a broke player may have, in cents."""
        visit = self.visit
        betting = open_ and visit.phase == "betting"
        prompt = visit.prompt if open_ else None
        busy, self._busy = self._busy, True
        self.bets.draw(offered=betting and not visit.broke)
        self._busy = busy
        may_rebuy = betting and visit.broke and rebuy > 0
        self._rebuy.set_visibility(may_rebuy).offer(visit.table.round if may_rebuy else None)
        if may_rebuy:
            self._rebuy.set_text(f"Take a new bankroll of {dollars(rebuy)}")
        self.actions.set_visibility(not betting and (visit.table.in_round or visit.phase == "dealing"))
        self.actions.draw(visit.table.rules, visit.offered if prompt else (), prompt.id if prompt else None)
        if visit.table.round != self._refused_at:
            self.problem.set_text("")
        self.coach.draw()

    def message(self) -> str:
        """What the felt should say to this player."""
        visit, table = self.visit, self.visit.table
        if prompt := visit.prompt:
            if Action.EVEN_MONEY in visit.offered:
                return f"Even money? Win {dollars(table.spot(prompt.spot).bet)} now, whatever the dealer has"
            if prompt.insurance:
                return f"Insurance for {dollars(price(table, prompt, Action.INSURE))}? It pays 2 to 1"
            short = " or ".join(sorted(unaffordable(table, prompt, visit.balance)))
            return f"Not enough chips to {short}" if short else ""
        if visit.pending or table.in_round or visit.player is None:
            return ""
        news = [results.round_result(table, visit.player)]
        news += ["New shoe"] * (table.round > 0 and not table.dealt) + ["Out of chips"] * (
            visit.phase == "betting" and visit.broke
        )
        return " · ".join(filter(None, news)) or "Place your bet"

    def _act(self, prompt: int, action: Action) -> None:
        self.attempt(partial(self.visit.act, prompt, action))
