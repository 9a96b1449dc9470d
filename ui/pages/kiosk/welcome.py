"""The welcome and the day's best stacks, which an idle display shows."""

from nicegui import binding, ui

from engine.game.money import dollars
from engine.house.screens.best_stacks import BestStack
from ui.kit.elements import box, tagged
from ui.kit.refreshing import Refreshing
from ui.words.night import time_of_day


@binding.bindable_dataclass
class WelcomeState:
    """`greets` is for a screen that shows no join code, and so has room for more words."""

    greets: bool = False
    best: tuple[BestStack, ...] = ()


def welcome(shown: WelcomeState) -> None:
    """Add the greeting, and the list of today's best stacks."""
    with box("welcome", data_testid="welcome").bind_visibility_from(shown, "greets"):
        ui.label("Play blackjack").classes("welcome-heading")
        ui.label("It is free, and the chips are play money. You need not know the game: there are hints.")
    best = Refreshing("standings best-stacks", shown, "best", _best_stacks, data_testid="best-stacks")
    best.bind_visibility_from(shown, "best", bool)


def _best_stacks(best: tuple[BestStack, ...]) -> None:
    ui.label("Today’s best stacks").classes("eyebrow")
    for place, stack in enumerate(best, 1):
        with box("standing"):
            tagged("span", str(place))
            tagged("span", f"at {time_of_day(stack.at)}")
            tagged("span", dollars(stack.chips), "score")
