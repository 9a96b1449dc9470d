"""Where players are in the chapters that they have opened, so that a reload carries on. A restart forgets them."""

from engine.game.events import PlayerId
from engine.house.play.recent import RecentValues
from engine.house.training.course.quiz import Quiz


class Bookmarks:
    """Holds one place for each player and chapter's name."""

    def __init__(self) -> None:
        self.quizzes = RecentValues[tuple[PlayerId, str], Quiz]()
        self.walkthroughs = RecentValues[tuple[PlayerId, str], int]()  # how many deals and moves have been made
