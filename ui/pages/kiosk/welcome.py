"""What an idle display says to a passer-by."""

from nicegui import binding

from engine.game.money import dollars
from engine.house.screens.best_stacks import BestStack
from ui.kit.node import Node
from ui.kit.redrawn import Redrawn
from ui.words.night import time_of_day


@binding.bindable_dataclass
class WelcomeState:
    """`greets` is for a screen that shows no join code, and so has room for more words."""

    greets: bool = False
    best: tuple[BestStack, ...] = ()


def welcome(shown: WelcomeState) -> None:
    """Add the greeting, and the list of today's best stacks."""
    with Node("welcome", data_testid="welcome").bind_visibility_from(shown, "greets"):
        Node("welcome-heading", "Play blackjack")
        Node("", "It is free, and the chips are play money. You need not know the game: there are hints.")
    best = Redrawn("standings best-stacks", shown, "best", _best_stacks, data_testid="best-stacks")
    best.bind_visibility_from(shown, "best", bool)


def _best_stacks(best: tuple[BestStack, ...]) -> None:
    Node("eyebrow", "Today’s best stacks")
    for place, stack in enumerate(best, 1):
        with Node("standing"):
            Node("", str(place), tag="span")
            Node("", f"at {time_of_day(stack.at)}", tag="span")
            Node("score", dollars(stack.chips), tag="span")
