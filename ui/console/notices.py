"""The one place where a visit's messages are shown. Each has a line of its own, so that none covers anything."""

from engine.house.play.messages import Message, Refusal
from ui.kit.node import Node
from ui.kit.refreshing import Refreshing
from ui.words.messages import sentence


def notices(source: object) -> None:
    """Show the `messages` of a visit or a drill. A refusal is red."""
    Refreshing("notices", source, "messages", _lay_out, role="status")


def _lay_out(messages: tuple[Message, ...]) -> None:
    for message in messages:
        Node("notice", sentence(message), role="alert" if isinstance(message, Refusal) else None, data_testid="notice")
