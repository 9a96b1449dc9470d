"""The buttons for playing a hand. Each keeps its place, and leaves a faint outline while it is not on offer."""

from collections.abc import Callable, Collection
from functools import partial

from engine.game.actions import Action
from engine.game.rules import Rules
from ui.kit.buttons import Press
from ui.kit.node import Node
from ui.words.results import ACTIONS

KEYS = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
    Action.INSURE: "I",
    Action.EVEN_MONEY: "E",
    Action.DECLINE: "N",
}
_UNDER_AN_ACE = (Action.INSURE, Action.EVEN_MONEY, Action.DECLINE)


class ActionButtons(Node):
    def __init__(self, on_press: Callable[[int, Action], object]) -> None:
        """`on_press` gets the token that the buttons were drawn with, and the action."""
        super().__init__("actions", role="group", aria_label="Your move")
        self._slots: dict[Action, Node] = {}
        self._buttons: dict[Action, Press] = {}
        self._drawn: object = None
        self._suggested: Action | None = None

        def pressed(action: Action, token: int) -> object:
            return on_press(token, action)

        with self:
            for action, key in KEYS.items():
                with Node("slot", data_label=ACTIONS[action]) as self._slots[action]:
                    self._buttons[action] = Press(
                        ACTIONS[action], partial(pressed, action), "", key, data_testid=action
                    )

    def draw(self, rules: Rules, offered: Collection[Action], token: int | None) -> None:
        if (drawn := (rules.surrender, offered, token)) == self._drawn:
            return
        self._drawn = drawn
        insurance = Action.DECLINE in offered
        for action, button in self._buttons.items():
            button.offer(token if action in offered else None)
            if insurance or action in _UNDER_AN_ACE:
                self._slots[action].set_visibility(action in offered)
            else:
                self._slots[action].set_visibility(action is not Action.SURRENDER or rules.surrender == "late")

    def suggest(self, suggested: Action | None) -> None:
        if self._suggested and self._suggested is not suggested:
            self._buttons[self._suggested].set(data_suggested=None)
        if suggested:
            self._buttons[suggested].set(data_suggested=True)
        self._suggested = suggested
