"""The buttons for playing a hand. Each keeps its place, and leaves a faint outline while it is not on offer."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple, Self

from nicegui import binding

from engine.game.actions import Action
from engine.game.rules import Rules
from engine.house.coaching.coach import Coaching
from engine.house.play.visit import Offer, Visit
from ui.kit.buttons import Press
from ui.kit.island import Island
from ui.kit.node import Node
from ui.words.results import ACTIONS, action_name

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
_COST_NOTHING = frozenset({Action.HIT, Action.STAND, Action.DECLINE})  # so the keyboard's focus may rest on them
_USUAL = frozenset({Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT})


class Moves(NamedTuple):
    """The actions on offer, and the token that a press on one of them must carry."""

    rules: Rules = Rules()
    offered: Collection[Action] = ()
    token: int | None = None
    doubled: bool = False  # the hand was, so that to surrender is to rescue it
    free: Collection[Action] = ()
    only: Action | None = None  # a lesson takes no other

    def name(self, action: Action) -> str:
        return action_name(action, doubled=self.doubled and action in self.offered, free=action in self.free)

    def has_a_place(self, action: Action) -> bool:
        if Action.DECLINE in self.offered:
            return action in self.offered
        gives_up = self.rules.surrender != "none" or self.rules.variant.rescue
        return action in _USUAL or (action is Action.SURRENDER and gives_up)

    def token_for(self, action: Action) -> int | None:
        return self.token if action in self.offered and self.only in (None, action) else None


class ActionButtons(Node):
    """Shows a button for each action. `on_press` gets the token that they were offered with, and the action."""

    moves = binding.BindableProperty()
    suggested = binding.BindableProperty()  # an action to light up, or None

    def __init__(self, on_press: Callable[[int, Action], object]) -> None:
        super().__init__("actions", role="group", aria_label="Your move")
        self.moves, self.suggested = Moves(), None
        with self:
            for action, key in KEYS.items():
                self._add(action, key, on_press)

    def bind_to(self, visit: Visit, coaching: Coaching) -> Self:
        """Offer whatever a visit may do, and light up what its coach advises."""

        def moves(offer: Offer) -> Moves:
            return Moves(visit.table.rules, offer.actions, offer.prompt, offer.doubled, offer.free)

        binding.bind_from(self, "moves", visit, "offer", moves)
        binding.bind_from(self, "suggested", coaching, "remarks", lambda remarks: remarks.best)
        return self

    def _add(self, action: Action, key: str, on_press: Callable[[int, Action], object]) -> None:
        with Island(), Node("slot", data_action=action) as slot:
            press = Press(ACTIONS[action], lambda token: on_press(token, action), "", key, data_testid=action)
            Node("slot-name", ACTIONS[action], aria_hidden="true", aria_disabled="true")
        press.set(data_resting=action in _COST_NOTHING or None)
        slot.bind_visibility_from(self, "moves", partial(Moves.has_a_place, action=action))
        press.bind_text_from(self, "moves", partial(Moves.name, action=action))
        press.bind_attribute_from("data_free", self, "moves", lambda moves: action in moves.free or None)
        press.bind_offer_from(self, "moves", partial(Moves.token_for, action=action))
        press.bind_attribute_from("data_suggested", self, "suggested", lambda best: best is action or None)
