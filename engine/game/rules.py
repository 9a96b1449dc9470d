"""A table's rules, the presets, and the rules of play as small functions. What a hand is paid is in `payouts.py`."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, ConfigDict, Field, StrictBool, StrictInt, TypeAdapter, field_validator
from pydantic.dataclasses import dataclass

from engine.game.bonuses import BY_LENGTH
from engine.game.cards import ACE, TEN, Card, Counts
from engine.game.games import GAMES, GameName, Variant
from engine.game.rule_errors import unknown_name, with_plain_errors

MAX_BET = 1_000_000
_Dollars = Annotated[int, Field(strict=True, ge=1, le=MAX_BET)]
_WHOLE = BeforeValidator(TypeAdapter(StrictInt).validate_python)  # a Literal alone takes False for 0

DEEPEST_CUT = 0.9  # of the shoe


class Terms(NamedTuple):
    """The rules that bear on play, in the form that the rule functions take."""

    variant: Variant
    decks: int
    cut: int  # cards dealt before the cut card comes out
    hits_soft_17: bool
    has_hole: bool  # the dealer's second card is dealt at once, face down
    blackjack_tenths: int  # what a blackjack wins, in tenths of the bet
    double_from: int  # the lowest hard total that may double; 0 lets any total
    double_after_split: bool
    most_doubles: int  # of one hand
    max_hands: int
    resplit_aces: bool
    hit_split_aces: bool
    surrender_from: int  # the lowest upcard that may be surrendered against; 0 allows no surrender
    original_bets_only: bool
    charlie: int
    insurance: bool


class Requirement(NamedTuple):
    """Says that some values of one field of `Rules` go only with one value of another."""

    field: str
    values: tuple[object, ...]
    other: str
    needed: object
    reason: str


def _game_needs(games: tuple[GameName, ...], other: str, needed: object, what: str) -> list[Requirement]:
    return [Requirement("game", (game,), other, needed, f"{GAMES[game].name} {what}") for game in games]


_OTHER_GAMES = tuple(game for game in GAMES if game != "blackjack")
REQUIREMENTS = (
    *_game_needs(_OTHER_GAMES, "hole_card", "peek", "needs a dealer who takes two cards at the deal"),
    *_game_needs(_OTHER_GAMES, "charlie", 0, "has no Charlie"),
    *_game_needs(("spanish-21", "free-bet"), "double_on", "any", "lets any total double"),
    *_game_needs(("double-exposure",), "insurance", False, "has no insurance"),
    *_game_needs(("double-exposure",), "surrender", "none", "has no surrender"),
    Requirement("redouble", (True,), "game", "spanish-21", "Only Spanish 21 has redoubling"),
    Requirement("match_the_dealer", (True,), "game", "spanish-21", "Only Spanish 21 has Match the Dealer"),
    Requirement("surrender", ("late",), "hole_card", "peek", "Late surrender needs a dealer who peeks at a hole card"),
    Requirement(
        "surrender", ("early", "early-ten"), "hole_card", "none", "Early surrender needs a dealer with no hole card"
    ),
    Requirement(
        "original_bets_only", (True,), "hole_card", "none", "Original bets only needs a dealer with no hole card"
    ),
)


@with_plain_errors
@dataclass(frozen=True, kw_only=True, config=ConfigDict(extra="forbid"))
class Rules:
    """The rules of one table. `Rules()` is Classic; a bad value raises ValueError. See docs/rules.md."""

    decks: Annotated[int, Field(strict=True, ge=1, le=8)] = 6
    penetration: Annotated[float, Field(strict=True, ge=0, le=DEEPEST_CUT, allow_inf_nan=False)] = 0.75
    dealer_hits_soft_17: StrictBool = False
    hole_card: Literal["peek", "none"] = "peek"
    blackjack_pays: Literal["3:2", "6:5", "1:1", "2:1"] = "3:2"
    double_on: Literal["any", "9-11", "10-11"] = "any"
    double_after_split: StrictBool = True
    max_hands: Annotated[int, Field(strict=True, ge=1, le=4)] = 4
    resplit_aces: StrictBool = True
    hit_split_aces: StrictBool = True
    surrender: Literal["none", "late", "early", "early-ten"] = "none"
    insurance: StrictBool = True
    min_bet: _Dollars = 5
    max_bet: _Dollars = 500
    original_bets_only: StrictBool = False
    charlie: Annotated[Literal[0, 5, 6, 7], _WHOLE] = 0
    perfect_pairs: StrictBool = False
    twenty_one_plus_three: Literal["none", "flat", "tiered"] = "none"
    game: GameName = "blackjack"
    redouble: StrictBool = False
    match_the_dealer: StrictBool = False

    @classmethod
    def preset(cls, name: str, **changes: Any) -> "Rules":
        """Return a preset, with any of its fields changed.

        >>> Rules.preset("strip", decks=2).surrender
        'late'
        """
        key = "-".join(str(name).lower().replace("-", " ").replace("_", " ").split())
        if key not in PRESETS:
            raise unknown_name(str(name), PRESETS, "preset")
        return replace(PRESETS[key], **changes)

    @field_validator("*", mode="before")
    @classmethod
    def _plain(cls, value: Any) -> Any:
        """Turn one of numpy's scalars into Python's own."""
        return value.item() if getattr(value, "shape", None) == () else value

    def __post_init__(self) -> None:
        for need in REQUIREMENTS:
            if getattr(self, need.field) in need.values and getattr(self, need.other) != need.needed:
                raise ValueError(need.reason)
        if self.min_bet > self.max_bet:
            raise ValueError(f"The minimum bet (${self.min_bet:,}) is above the maximum bet (${self.max_bet:,})")

    @property
    def variant(self) -> Variant:
        """Return what the game fixes. This and the properties below are internal."""
        return GAMES[self.game]

    @property
    def pack(self) -> tuple[Card, ...]:
        return self.variant.pack

    @property
    def shoe_size(self) -> int:
        return self.decks * len(self.pack)

    @cached_property
    def full_shoe(self) -> Counts:
        return tuple(self.decks * count for count in self.variant.pack_counts)

    @property
    def countable(self) -> bool:
        """Return whether the counting systems, which were made for blackjack, apply."""
        return self.game == "blackjack"

    def with_cut(self, cards: int) -> "Rules":
        """Return these rules with so many cards dealt before a shuffle, or as many as are allowed.

        >>> [Rules(decks=6).with_cut(cards).terms.cut for cards in (260, 281, 312)]
        [260, 281, 281]
        """
        return replace(self, penetration=min(cards / self.shoe_size, DEEPEST_CUT))

    @cached_property
    def terms(self) -> Terms:
        won, per = map(int, self.blackjack_pays.split(":"))
        return Terms(
            variant=self.variant,
            decks=self.decks,
            cut=math.ceil(round(self.penetration * self.shoe_size, 6)),
            hits_soft_17=self.dealer_hits_soft_17,
            has_hole=self.hole_card == "peek" and not self.variant.exposed,
            blackjack_tenths=10 * won // per,
            double_from={"any": 0, "9-11": 9, "10-11": 10}[self.double_on],
            double_after_split=self.double_after_split,
            most_doubles=3 if self.redouble else 1,
            max_hands=self.max_hands,
            resplit_aces=self.resplit_aces,
            hit_split_aces=self.hit_split_aces,
            surrender_from={"none": 0, "late": ACE, "early": ACE, "early-ten": ACE + 1}[self.surrender],
            original_bets_only=self.original_bets_only,
            charlie=self.charlie,
            insurance=self.insurance,
        )


_SHOE = Rules(hit_split_aces=False, resplit_aces=False)
PRESETS = {
    "classic": Rules(),
    "shoe": _SHOE,
    "strip": replace(_SHOE, dealer_hits_soft_17=True, surrender="late"),
    "double-deck": replace(_SHOE, decks=2, dealer_hits_soft_17=True, penetration=0.65),
    "single-deck": replace(_SHOE, decks=1, dealer_hits_soft_17=True, double_after_split=False, penetration=0.5),
    "european": replace(_SHOE, hole_card="none", double_on="9-11", max_hands=2),
    "party": Rules(blackjack_pays="2:1", insurance=False),
    "macau": replace(_SHOE, hole_card="none", original_bets_only=True, surrender="early-ten"),
    "six-five": replace(_SHOE, dealer_hits_soft_17=True, blackjack_pays="6:5"),
    "casino": replace(_SHOE, perfect_pairs=True, twenty_one_plus_three="tiered"),
    "spanish-21": Rules(game="spanish-21", dealer_hits_soft_17=True, surrender="late"),
    "free-bet": Rules(game="free-bet", dealer_hits_soft_17=True, hit_split_aces=False),
    "double-exposure": replace(
        _SHOE,
        game="double-exposure",
        blackjack_pays="1:1",
        insurance=False,
        double_on="9-11",
        double_after_split=False,
        max_hands=2,
    ),
}


def is_soft(hard: int, has_ace: bool) -> bool:
    """Return whether an ace counts as eleven. `hard` counts every ace as one."""
    return has_ace and hard <= 11


def best_total(hard: int, has_ace: bool) -> int:
    """Return a hand's total, with one ace as eleven where that fits.

    >>> best_total(9, has_ace=True), best_total(12, has_ace=True)
    (19, 12)
    """
    return hard + 10 if is_soft(hard, has_ace) else hard


def is_blackjack(total: int, cards: int, from_split: bool) -> bool:
    return total == 21 and cards == 2 and not from_split


def is_charlie(terms: Terms, total: int, cards: int) -> bool:
    """Return whether a hand has won by its number of cards."""
    return 0 < terms.charlie <= cards and total <= 21


def longest_told_apart(terms: Terms) -> int:
    """Return the number of cards beyond which one more makes no difference to any rule."""
    return max(3, terms.charlie, max(BY_LENGTH) if terms.variant.bonuses else 0)


def dealer_hits(terms: Terms, total: int, soft: bool) -> bool:
    return total < 17 or (total == 17 and soft and terms.hits_soft_17)


def could_be_blackjack(upcard: int) -> bool:
    return upcard in (ACE, TEN)


def dealer_peeks(terms: Terms, upcard: int) -> bool:
    return terms.has_hole and could_be_blackjack(upcard)


def offers_insurance(terms: Terms, upcard: int, blackjack: bool = False) -> bool:
    """Return whether a hand is offered insurance or even money. A blackjack that cannot be tied is offered neither."""
    return terms.insurance and upcard == ACE and not (blackjack and terms.variant.blackjack_always_wins)


def offers_even_money(terms: Terms, blackjack: bool) -> bool:
    """Return whether the offer under an ace is even money instead of insurance."""
    return blackjack and terms.blackjack_tenths == 15


def may_draw(terms: Terms, cards: int, total: int, split_ace: bool) -> bool:
    """Return whether a hand may take another card at all, by a hit or by a double."""
    return total < 21 and not is_charlie(terms, total, cards) and (terms.hit_split_aces or not split_ace)


def may_double(terms: Terms, cards: int, total: int, soft: bool, from_split: bool, doubles: int) -> bool:
    """Return whether a hand that may draw, and has been doubled so many times, may double."""
    if doubles >= terms.most_doubles or (from_split and not terms.double_after_split):
        return False
    if cards != 2 and not terms.variant.double_any_cards:
        return False
    return terms.double_from == 0 or (not soft and terms.double_from <= total <= 11)


def may_split(terms: Terms, rank: int, hands: int) -> bool:
    """Return whether a pair of `rank` may be split on a spot that now has `hands` hands."""
    return hands < terms.max_hands and (rank != ACE or hands == 1 or terms.resplit_aces)


def may_surrender(terms: Terms, cards: int, from_split: bool, upcard: int) -> bool:
    return 0 < terms.surrender_from <= upcard and cards == 2 and not from_split


def may_rescue(terms: Terms, doubles: int) -> bool:
    return terms.variant.rescue and doubles > 0


def double_is_free(terms: Terms, total: int, soft: bool) -> bool:
    return terms.variant.free_bets and not soft and 9 <= total <= 11


def split_is_free(terms: Terms, rank: int) -> bool:
    return terms.variant.free_bets and rank != TEN


def cut_card_out(terms: Terms, dealt: int) -> bool:
    return dealt >= terms.cut
