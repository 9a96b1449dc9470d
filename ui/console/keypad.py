"""A keypad for a count. A phone's own has no minus sign, and would cover the cards. Style: `count`."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from nicegui import binding, ui

from engine.analysis.counting.systems import signed
from ui.kit.buttons import Press, button
from ui.kit.node import Node

MOST_DIGITS = 3


class TypedCount(NamedTuple):
    """What has been pressed so far.

    >>> TypedCount("2", negative=True, half=True).words, TypedCount(negative=True).words
    ('−2.5', '−')
    >>> TypedCount(half=True).erased().words
    ''
    """

    digits: str = ""
    negative: bool = False
    half: bool = False

    @property
    def number(self) -> float | None:
        if not self.digits and not self.half:
            return None
        size = int(self.digits or 0) + (0.5 if self.half else 0)
        return -size if self.negative else size

    @property
    def words(self) -> str:
        if self.number is None:
            return "−" if self.negative else ""
        return signed(self.number)

    def with_digit(self, digit: str) -> "TypedCount":
        """Return this with one more digit. None follows the half, so that typing "2.5" means just that."""
        return self if self.half else self._replace(digits=(self.digits.lstrip("0") + digit)[:MOST_DIGITS])

    def erased(self) -> "TypedCount":
        """Return this without the half, or else without its last digit, or else without its sign."""
        if self.half:
            return self._replace(half=False)
        return self._replace(digits=self.digits[:-1]) if self.digits else TypedCount()


class Keypad(Node):
    """Takes a count, digit by digit.

    `on_answer` gets the token that the keypad was offered with, and the count. With `halves` there is a ½ key.
    Without `signs`, as for a number of aces, what is typed has no plus before it.
    """

    if TYPE_CHECKING:
        typed: TypedCount
    else:
        typed = binding.BindableProperty()

    def __init__(self, on_answer: Callable[[int, float], object], halves: bool, *, signs: bool = True) -> None:
        super().__init__("keypad", role="group", aria_label="Your count", data_halves=halves or None)
        self._on_answer, self.typed = on_answer, TypedCount()
        self._token: int | None = None
        self.on("mousedown", js_handler="e => e.preventDefault()")  # a key that took the focus would also take Enter
        with self:
            for digit in "1234567890":
                self._key(digit, digit, partial(TypedCount.with_digit, digit=digit), data_testid=f"key-{digit}")
            self._key("+/−", "-", _negated, aria_label="Change the sign", data_testid="key-minus")
            if halves:
                self._key(".5", ".", lambda typed: typed._replace(half=True), data_testid="key-half")
            self._key("⌫", "BACKSPACE", TypedCount.erased, aria_label="Erase").props("aria-keyshortcuts=Backspace")
            shown = Node("typed", tag="output", aria_label="Typed so far", data_testid="typed")
            shown.bind_text_from(self, "typed", lambda typed: typed.words if signs else typed.words.lstrip("+"))
            self._answer = Press("OK" if halves else "Answer", self._answered, "primary", "Space", data_testid="answer")

    def offer(self, token: int | None) -> None:
        """Take an answer for this token, or with None take none. A new token starts from blank."""
        if token != self._token:
            self._token, self.typed = token, TypedCount()
        self._answer.offer(token)

    def _key(self, label: str, key: str, change: Callable[[TypedCount], TypedCount], **attributes: str) -> ui.button:
        def press() -> None:
            self.typed = change(self.typed)

        return button(label, press, "key", key, data_quick=True, **attributes)

    def _answered(self, token: int) -> object:
        return None if self.typed.number is None else self._on_answer(token, self.typed.number)


def _negated(typed: TypedCount) -> TypedCount:
    return typed._replace(negative=not typed.negative)
