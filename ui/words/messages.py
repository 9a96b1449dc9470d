"""The sentence for each kind of message. A new kind registers its own with `@sentence.register`."""

from functools import singledispatch

from engine.game.money import dollars
from engine.house.play.messages import BetChanged, Message, Refusal


@singledispatch
def sentence(message: Message) -> str:
    raise TypeError(f"{message!r} has no sentence")


@sentence.register
def _refusal(message: Refusal) -> str:
    return message.reason


@sentence.register
def _bet_changed(message: BetChanged) -> str:
    return f"{message.reason} Your bet is now {dollars(message.total)}."
