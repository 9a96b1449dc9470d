"""Making a bet: chips, a slider and a typed amount, which all set the selected circle of the visit's slip."""

import math
import re
from collections.abc import Callable
from functools import partial

from nicegui import binding, ui
from nicegui.events import GenericEventArguments

from engine.game.money import DOLLAR, Cents, dollars
from engine.house.play.amounts import rack
from engine.house.play.slip import Slip
from engine.house.play.visit import Visit
from ui.felt.chips import printed
from ui.kit.assets import static
from ui.kit.buttons import SEND_TOKEN, button, keyed
from ui.kit.elements import bind_attribute, set_vars
from ui.kit.island import Island
from ui.kit.named_box import BoxContents, NamedBox
from ui.kit.node import Node
from ui.kit.refreshing import Refreshing


class BetControls(Node):
    def __init__(self, visit: Visit) -> None:
        super().__init__("betting")
        self._visit, self._faces = visit, static("chips")
        self.bind_visibility_from(visit, "offer", lambda offer: offer.round is not None)
        with self:
            with Island():
                Refreshing("rack", visit, "slip", self._chips, _rack, role="group", aria_label="Chips", data_quick=True)
                with Node("amount").bind_var_from("digits", visit, "slip", lambda slip: len(str(slip.rules.max_bet))):
                    self._slider()
                    with Island(), Node("entry amount-box"):
                        self._amount_box()
            with Node("bet-buttons") as self.buttons:
                with Island():
                    self._corrections()
                DealButton(visit)

    def _corrections(self) -> None:
        undo = button("Undo", partial(self._change, Slip.undo), key="U", data_quick=True, data_testid="undo")
        bind_attribute(undo, "aria_disabled", self._visit, "slip", lambda slip: not slip.earlier)
        button("Clear", partial(self._change, Slip.clear), key="C", data_testid="clear")
        double = partial(self._change, Slip.double)
        button("×2", double, "double-bets", key="X", aria_label="Double the bets", data_testid="double-bets")

    def _chips(self, chips: tuple[int, ...]) -> None:
        for key, chip in enumerate(chips, 1):
            add = partial(self._change, partial(Slip.add, chip=chip * DOLLAR))
            name = f"Add {dollars(chip * DOLLAR)}"
            face = button("", add, "chip", str(key), data_amount=printed(chip * DOLLAR), aria_label=name)
            set_vars(face, face=f'url("{self._faces}/{chip}.svg")')

    def _slider(self) -> None:
        visit, slider = self._visit, ui.slider(min=0, max=1, value=0).classes("slider")
        slider.props('data-testid=bet-slider aria-label="Bet" thumb-size=26px track-size=6px')
        binding.bind_from(slider, "max", visit, "slip", lambda slip: max(1, len(slip.stops) - 1))
        binding.bind_from(
            slider, ("props", "aria-valuetext"), visit, "slip", lambda slip: dollars(slip.amount(slip.selected))
        )
        slider.bind_value_from(visit, "slip", lambda slip: slip.stop)
        slider.on("update:model-value", self._slid, [None], throttle=0.05)  # unlike on_change, only the player's moves

    def _amount_box(self) -> None:
        visit, box = self._visit, NamedBox(self._typed, self._entered)
        box.props('aria-label="Bet amount in dollars" data-testid=bet-amount inputmode=numeric placeholder=0')
        for name in ("slip", "offer"):
            binding.bind_from(box, "shown", visit, name, lambda _: _in_the_box(visit))

    def _typed(self, circle: str, text: str) -> None:
        self._visit.attempt(partial(self._visit.type_amount, circle, text))

    def _entered(self, circle: str, text: str, token: str) -> None:
        _with_token(self._visit, token, partial(self._visit.bet_as_typed, circle, text))

    def _slid(self, event: GenericEventArguments) -> None:
        if isinstance(event.args, int | float) and math.isfinite(event.args):
            self._change(partial(Slip.slide, stop=round(event.args)))

    def _change(self, change: Callable[[Slip], Slip]) -> None:
        self._visit.attempt(partial(self._visit.change_slip, change))


def _rack(slip: Slip) -> tuple[int, ...]:
    return rack(slip.rules)


def _in_the_box(visit: Visit) -> BoxContents:
    slip = visit.slip
    return BoxContents(str(slip.selected), slip.text, f"{visit.offer.round}:{slip.total - slip.amount(slip.selected)}")


def _with_token(visit: Visit, token: object, bet: Callable[[int, Cents], None]) -> None:
    """Bet with the round and the amount that a control carried, written as `7:2500`."""
    if numbers := re.fullmatch("([0-9]{1,12}):([0-9]{1,12})", str(token)):
        visit.attempt(partial(bet, int(numbers[1]), int(numbers[2])))


class DealButton(Node):
    """A press carries the round and the amount that were on the button, and the visit refuses any other."""

    def __init__(self, visit: Visit) -> None:
        super().__init__("button press primary", tag="button", type="button", data_testid="deal", **keyed("Space"))
        self.set(data_resting=True)
        self._visit = visit
        self.on("click", lambda event: _with_token(visit, event.args, visit.bet), js_handler=SEND_TOKEN)
        self.bind_attribute_from("disabled", visit, "offer", lambda offer: offer.round is None or None)
        for name in ("offer", "slip"):
            self.bind_text_from(visit, name, lambda _: self._label())
            self.bind_attribute_from("data_token", visit, name, lambda _: self._token())

    def _label(self) -> str:
        verb, slip = "Deal" if self._visit.offer.alone else "Bet", self._visit.slip
        return verb if slip.problem else f"{verb} {dollars(slip.total)}"

    def _token(self) -> str | None:
        round_, slip = self._visit.offer.round, self._visit.slip
        return None if round_ is None else f"{round_}:{0 if slip.problem else slip.total}"
