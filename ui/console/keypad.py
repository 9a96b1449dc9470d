"""A keypad for a count. A phone's own has no minus sign, and would cover the cards. Style: `count`."""

from collections.abc import Callable
from functools import partial

from engine.analysis.counting.systems import signed
from ui.kit.buttons import Press, button
from ui.kit.node import Node

MOST_DIGITS = 3


class Keypad(Node):
    def __init__(self, on_answer: Callable[[int, int], object]) -> None:
        """`on_answer` gets the token that the keypad was offered with, and the count."""
        super().__init__("keypad", role="group", aria_label="Your count")
        self._on_answer = on_answer
        self._token: int | None = None
        self._digits, self._negative = "", False
        self.on("mousedown", js_handler="e => e.preventDefault()")  # a key that took the focus would also take Enter
        with self:
            for digit in "1234567890":
                button(digit, partial(self._type, digit), "key", digit, data_testid=f"key-{digit}")
            button("+/−", self._negate, "key", "-", aria_label="Change the sign", data_testid="key-minus")
            button("⌫", self._erase, "key", "BACKSPACE", aria_label="Erase").set(aria_keyshortcuts="Backspace")
            self._typed = Node("typed", "", tag="output", aria_label="Typed so far", data_testid="typed")
            self._answer = Press("Answer", self._answered, "primary", "Space", data_testid="answer")

    def offer(self, token: int | None) -> None:
        """A new token starts from blank."""
        if token != self._token:
            self._token, self._digits, self._negative = token, "", False
        self._draw()

    @property
    def _count(self) -> int:
        return int(self._digits or 0) * (-1 if self._negative else 1)

    def _type(self, digit: str) -> None:
        self._digits = (self._digits.lstrip("0") + digit)[:MOST_DIGITS]
        self._draw()

    def _negate(self) -> None:
        self._negative = not self._negative
        self._draw()

    def _erase(self) -> None:
        self._digits, self._negative = self._digits[:-1], self._negative and bool(self._digits)
        self._draw()

    def _draw(self) -> None:
        self._typed.set_text(signed(self._count) if self._digits else "−" * self._negative)
        self._answer.offer(self._token)

    def _answered(self, token: int) -> object:
        return self._on_answer(token, self._count) if self._digits else None
