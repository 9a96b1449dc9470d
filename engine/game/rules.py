"""A table's rules, the presets, and each rule as a small function of ints and bools.

The table calls these functions and the compiled kernels register the very same ones, so no rule is written twice.
"""

import math
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, ConfigDict, Field, StrictBool, StrictInt, TypeAdapter, field_validator
from pydantic.dataclasses import dataclass

from engine.game.cards import ACE, PACK, TEN

MAX_BET = 1_000_000
_Dollars = Annotated[int, Field(strict=True, ge=1, le=MAX_BET)]
_WHOLE = BeforeValidator(TypeAdapter(StrictInt).validate_python)  # a Literal alone takes False for 0


class Terms(NamedTuple):
    """`Rules` as plain ints, which is all that a compiled kernel can take."""

    decks: int
    cut: int  # cards dealt before the cut card comes out
    hits_soft_17: int
    has_hole: int
    blackjack_tenths: int  # what a blackjack wins, in tenths of the bet
    double_from: int  # the lowest hard total that may double; 0 lets any two cards
    double_after_split: int
    max_hands: int
    resplit_aces: int
    hit_split_aces: int
    surrender_from: int  # the lowest upcard that may be surrendered against; 0 allows no surrender
    original_bets_only: int
    charlie: int
    insurance: int


class Need(NamedTuple):
    """Says that some values of one field of `Rules` go only with one value of another."""

    field: str
    values: tuple[object, ...]
    other: str
    needed: object
    reason: str


NEEDS = (
    Need("surrender", ("late",), "hole_card", "peek", "Late surrender needs a dealer who peeks at a hole card"),
    Need("surrender", ("early", "early-ten"), "hole_card", "none", "Early surrender needs a dealer with no hole card"),
    Need("original_bets_only", (True,), "hole_card", "none", "Original bets only needs a dealer with no hole card"),
)


@dataclass(frozen=True, kw_only=True, config=ConfigDict(extra="forbid"))
class Rules:
    """The rules of one table. `Rules()` is Classic; a bad value raises ValueError. See docs/rules.md."""

    decks: Annotated[int, Field(strict=True, ge=1, le=8)] = 6
    penetration: Annotated[float, Field(strict=True, ge=0, le=0.9, allow_inf_nan=False)] = 0.75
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

    @field_validator("*", mode="before")
    @classmethod
    def _plain(cls, value: Any) -> Any:
        """Turn one of numpy's scalars into Python's own."""
        return value.item() if getattr(value, "shape", None) == () else value

    def __post_init__(self) -> None:
        for need in NEEDS:
            if getattr(self, need.field) in need.values and getattr(self, need.other) != need.needed:
                raise ValueError(need.reason)
        if self.min_bet > self.max_bet:
            raise ValueError(f"The minimum bet (${self.min_bet:,}) is above the maximum bet (${self.max_bet:,})")

    @cached_property
    def terms(self) -> Terms:
        """Return these rules as the rule functions take them. This is internal."""
        won, per = map(int, self.blackjack_pays.split(":"))
        return Terms(
            decks=self.decks,
            cut=math.ceil(round(self.penetration * self.decks * len(PACK), 6)),
            hits_soft_17=int(self.dealer_hits_soft_17),
            has_hole=int(self.hole_card == "peek"),
            blackjack_tenths=10 * won // per,
            double_from={"any": 0, "9-11": 9, "10-11": 10}[self.double_on],
            double_after_split=int(self.double_after_split),
            max_hands=self.max_hands,
            resplit_aces=int(self.resplit_aces),
            hit_split_aces=int(self.hit_split_aces),
            surrender_from={"none": 0, "late": ACE, "early": ACE, "early-ten": ACE + 1}[self.surrender],
            original_bets_only=int(self.original_bets_only),
            charlie=self.charlie,
            insurance=int(self.insurance),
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
    "casino": replace(_SHOE, perfect_pairs=True, twenty_one_plus_three="tiered"),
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


def dealer_hits(terms: Terms, total: int, soft: bool) -> bool:
    return total < 17 or (total == 17 and soft and terms.hits_soft_17 == 1)


def could_be_blackjack(upcard: int) -> bool:
    return upcard in (ACE, TEN)


def dealer_peeks(terms: Terms, upcard: int) -> bool:
    return terms.has_hole == 1 and could_be_blackjack(upcard)


def offers_insurance(terms: Terms, upcard: int) -> bool:
    return terms.insurance == 1 and upcard == ACE


def offers_even_money(terms: Terms, blackjack: bool) -> bool:
    """Return whether the offer under an ace is even money instead of insurance."""
    return blackjack and terms.blackjack_tenths == 15


def may_hit(terms: Terms, cards: int, total: int, split_ace: bool) -> bool:
    return total < 21 and not is_charlie(terms, total, cards) and (terms.hit_split_aces == 1 or not split_ace)


def may_double(terms: Terms, cards: int, total: int, soft: bool, from_split: bool, split_ace: bool) -> bool:
    if cards != 2 or not may_hit(terms, cards, total, split_ace) or (from_split and terms.double_after_split == 0):
        return False
    return terms.double_from == 0 or (not soft and terms.double_from <= total <= 11)


def may_split(terms: Terms, rank: int, hands: int) -> bool:
    """Return whether a pair of `rank` may be split on a spot that now has `hands` hands."""
    return hands < terms.max_hands and (rank != ACE or hands == 1 or terms.resplit_aces == 1)


def may_surrender(terms: Terms, cards: int, from_split: bool, upcard: int) -> bool:
    return 0 < terms.surrender_from <= upcard and cards == 2 and not from_split


def profit(
    terms: Terms, stake: int, original: int, total: int, cards: int, from_split: bool, dealer: int, dealer_cards: int
) -> int:
    """Return the cents that a finished hand wins, or loses if negative, against the dealer's total and its cards.

    `original` is the part of `stake` that was bet before the deal: none of it, on a spot's later hands.

    >>> profit(Rules().terms, 10_00, 10_00, total=21, cards=2, from_split=False, dealer=21, dealer_cards=3)
    1500
    """
    blackjack = is_blackjack(total, cards, from_split)
    if is_blackjack(dealer, dealer_cards, False):
        if blackjack:
            return 0
        return -original if terms.original_bets_only == 1 else -stake
    if blackjack:
        return stake * terms.blackjack_tenths // 10  # exact, because bets are whole dollars
    if total > 21:
        return -stake
    if is_charlie(terms, total, cards) or dealer > 21 or total > dealer:
        return stake
    return 0 if total == dealer else -stake


def surrender_profit(bet: int) -> int:
    """Return the loss of a hand that is given up, as negative cents."""
    return -(bet // 2)


def even_money_profit(bet: int) -> int:
    return bet


def insurance_price(bet: int) -> int:
    return bet // 2


def insurance_profit(price: int, dealer_blackjack: bool) -> int:
    return 2 * price if dealer_blackjack else -price


def needs_dealer_total(terms: Terms, total: int, cards: int, from_split: bool) -> bool:
    """Return whether a finished hand waits to be compared with the dealer's, who must then draw."""
    return total <= 21 and not is_blackjack(total, cards, from_split) and not is_charlie(terms, total, cards)


def needs_second_card(terms: Terms, stake: int, original: int, total: int) -> bool:
    """Return whether a finished hand's result still depends on whether the dealer has blackjack."""
    return total <= 21 or (terms.original_bets_only == 1 and stake > original)


def cut_card_out(terms: Terms, dealt: int) -> bool:
    return dealt >= terms.cut
