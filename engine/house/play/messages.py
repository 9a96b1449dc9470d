"""What a player needs to be told beside the table, as facts. `ui/words/messages.py` puts each into a sentence.

A message is never set and later cleared. Its source returns it for as long as its cause holds: see `Visit.sources`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from engine.game.money import Cents


@dataclass(frozen=True)
class Message:
    """The base of every kind of message."""


MessageSource = Callable[[], Iterable[Message]]


@dataclass(frozen=True)
class Refusal(Message):
    """The player asked for something that cannot be done."""

    reason: str


@dataclass(frozen=True)
class BetChanged(Message):
    """The bets being made no longer fitted the table or the balance, and were changed to ones that do."""

    reason: str
    total: Cents
