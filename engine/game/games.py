"""The four games, each as its differences from blackjack. The rule functions read these, and never a game's name."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from engine.game.cards import PACK, Card, Counts, counts

GameName = Literal["blackjack", "spanish-21", "free-bet", "double-exposure"]


@dataclass(frozen=True, eq=False)
class Variant:
    """What a game fixes, whatever the table's other rules. The defaults are blackjack's."""

    name: str
    pack: tuple[Card, ...] = PACK
    exposed: bool = False  # the dealer's second card is dealt face up
    blackjack_always_wins: bool = False  # even against the dealer's
    twenty_one_always_wins: bool = False
    ties_lose: bool = False
    pushes_on_22: bool = False  # a dealer's 22 pushes, and is no bust
    bonuses: bool = False  # see bonuses.py
    double_any_cards: bool = False  # however many the hand has
    rescue: bool = False  # a doubled hand may be given up
    free_bets: bool = False

    @cached_property
    def pack_counts(self) -> Counts:
        return counts(self.pack)


GAMES: dict[GameName, Variant] = {
    "blackjack": Variant("Blackjack"),
    "spanish-21": Variant(
        "Spanish 21",
        pack=tuple(card for card in PACK if card[0] != "T"),
        blackjack_always_wins=True,
        twenty_one_always_wins=True,
        bonuses=True,
        double_any_cards=True,
        rescue=True,
    ),
    "free-bet": Variant("Free Bet", pushes_on_22=True, free_bets=True),
    "double-exposure": Variant("Double Exposure", exposed=True, blackjack_always_wins=True, ties_lose=True),
}
