"""A chapter that is played on set hands, at a real table in a house of its own."""

from typing import NamedTuple

from engine.game.actions import Action
from engine.game.commands import Bet
from engine.game.events import PlayerId
from engine.game.money import DOLLAR
from engine.game.refusal import Stale
from engine.game.rules import PRESETS, Rules
from engine.game.stack import parse_stack
from engine.house.counting.own_table import PracticeVenue
from engine.house.play.house import Defaults, House
from engine.house.play.visit import Visit
from engine.house.store.database import Database
from engine.house.training.course.outline import Chapter

BET = 10 * DOLLAR


class SetHand(NamedTuple):
    cards: str  # in dealing order, and no more than the round uses
    moves: str = ""


SET_HANDS = {
    "aim": (
        SetHand("Kh 8c Qs Td", "stand"),
        SetHand("5h 9c 3s Qd 4d 8h", "hit hit stand"),
        SetHand("Th 9s 5s Jd 9h", "hit"),
        SetHand("Ah 7c 4s Td 9d 5c", "hit hit stand"),
    ),
    "dealer": (SetHand("Jh 6c 3s Td 9h", "stand"), SetHand("Th 4c 8s 9d 5h", "stand"), SetHand("As 9c Kh 8d")),
    "choices": (
        SetHand("6h 5c 5s Td 9d 2h", "double"),
        SetHand("8h 6c 8s Td Kd Jc 7h", "split stand stand"),
        SetHand("Th As Qs 7d", "decline stand"),
    ),
    "spanish-21": (SetHand("2h 9d 3c Ks 4h 5d 7c", "hit hit hit"), SetHand("6h 8d 5c Qs 3d", "double surrender")),
    "free-bet": (SetHand("6h 9d 5c Ks 9h", "double"), SetHand("Kh 6d Qc Js 6h", "stand")),
    "double-exposure": (SetHand("9h 6d 4c Ks 8h", "stand"), SetHand("Kh 9d 9c Qs 2h", "hit")),
}


def table_for(chapter: Chapter) -> Rules:
    """Return the rules that a chapter's hands were set for. The basics are taught at Classic, which has every move."""
    return PRESETS.get(chapter.name, PRESETS["classic"])


def steps_in(chapter: Chapter) -> int:
    """Return how many deals and moves a chapter has."""
    return sum(1 + len(hand.moves.split()) for hand in SET_HANDS[chapter.name])


class Walkthrough(Visit):
    """A visit that takes only the moves that its chapter teaches. It opens with `steps` deals and moves made."""

    def __init__(self, chapter: Chapter, player: PlayerId, steps: int = 0) -> None:
        self.hands, rules = SET_HANDS[chapter.name], table_for(chapter)
        self.steps = 0
        self.moves_made = 0  # in the hand on the felt
        stack = parse_stack(" ".join(hand.cards for hand in self.hands), rules)
        house = House(Database.in_memory(), Defaults(rules, stack=stack))
        super().__init__(house, player, player, PracticeVenue(house, player, None))
        for _ in range(steps):
            self._take_step()

    @property
    def wanted(self) -> Action | None:
        """Return the move that the table is waiting for."""
        return Action(self.hands[self.table.round - 1].moves.split()[self.moves_made]) if self.prompt else None

    @property
    def finished(self) -> bool:
        return self.phase == "betting" and self.table.round == len(self.hands)

    def deal(self, round_: int) -> None:
        if self.phase != "betting" or self.finished:
            raise Stale("Those cards have already been dealt.")
        self.submit(Bet(self._me, round_, BET))
        self.steps, self.moves_made = self.steps + 1, 0

    def act(self, prompt: int, action: Action) -> None:
        if action is not self.wanted:
            raise Stale("That move is not the one being taught.")
        super().act(prompt, action)
        self.steps, self.moves_made = self.steps + 1, self.moves_made + 1

    def close(self) -> None:
        super().close()
        self.house.database.close()

    def _take_step(self) -> None:
        if self.prompt and self.wanted:
            self.act(self.prompt.id, self.wanted)
        else:
            self.deal(self.table.round + 1)
        while self.pending:
            self.advance()
