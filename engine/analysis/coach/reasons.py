"""Why one action is worth more than another, as facts computed for the cards that are left. This needs no numba."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.analysis.coach.advice import Advice, Position
from engine.game import payouts
from engine.game.actions import Action, Decision, is_free
from engine.game.bonuses import BONUS_TENTHS, Bonus
from engine.game.cards import ACE
from engine.game.payouts import Finish, Showdown
from engine.game.rules import best_total, dealer_hits


@dataclass(frozen=True, slots=True)
class Odds:
    dealer: Mapping[Finish, float]
    draws: tuple[float, ...]  # of the player's next card being an ace ... a ten-value


class Why(Enum):
    """What decides between two actions. Each comment says what a reason's `chance` is the chance of."""

    SHARE_OF_TENS = auto()
    AVERAGES = auto()  # no one thing does, so the two values speak for themselves
    GIVING_UP = auto()
    FREE_SPLIT = auto()
    FREE_DOUBLE = auto()
    STRONG_DOUBLE = auto()  # one card making 18 or more
    DOUBLE_ON_DEALER_BUST = auto()  # no card makes 18, so it stakes more on the dealer alone
    DOUBLE_TO_REDOUBLE = auto()  # no card makes 18, but the next may be doubled on again
    DOUBLE_BEATS_DEALER = auto()  # one card beating a dealer who already stands
    DOUBLE_MEETS_BLACKJACK = auto()  # the dealer's blackjack
    DOUBLE_FALLS_SHORT = auto()  # one card making less than 17
    DOUBLE_STAYS_BEHIND = auto()  # one card not beating a dealer who already stands
    DOUBLE_RISKS_MONEY = auto()  # on a hand that holds only a token
    TOO_WEAK_TO_DOUBLE = auto()
    BONUS_IN_REACH = auto()  # the next card earning it
    CHARLIE_IN_REACH = auto()  # the next card being safe, here and in the next two
    CHARLIE_TOO_RISKY = auto()
    CHARLIE_IN_TWO = auto()
    ALREADY_LOST = auto()  # to a dealer who already stands
    ALREADY_WON = auto()
    NOTHING_TO_LOSE = auto()  # winning by standing
    CANNOT_BUST = auto()  # losing by standing
    NEEDS_DEALER_TO_BUST = auto()  # that bust
    TOO_WEAK_TO_STAND = auto()  # losing by standing
    MAY_BUST = auto()  # the next card doing so
    FEW_CARDS_HELP = auto()  # the next card raising the total


class Reason(NamedTuple):
    why: Why
    chance: float = 0.0
    bonus: Bonus | None = None  # the one in reach


def reason(advice: Advice, odds: Odds, better: Action, worse: Action) -> Reason:
    """Return why one action is worth more than another."""
    position = advice.position
    free = is_free(position.rules, position.decision, better)
    if position.insurance:
        return Reason(Why.SHARE_OF_TENS)
    if Action.SURRENDER in (better, worse):
        return Reason(Why.GIVING_UP)
    if Action.SPLIT in (better, worse):
        return Reason(Why.FREE_SPLIT if free and better is Action.SPLIT else Why.AVERAGES)
    if better is Action.DOUBLE:
        return Reason(Why.FREE_DOUBLE) if free else _to_double(position, odds)
    if better is Action.STAND:
        return _near_charlie(position, odds, draws=False) or _to_stand(position, odds)
    if near := _near_bonus(position, odds, margin=advice.values[better] - advice.values[worse]):
        return near
    if worse is Action.DOUBLE:
        return _not_to_double(advice, odds)
    return _near_charlie(position, odds, draws=True) or _to_hit(position, odds)


def if_standing(position: Position, odds: Odds) -> dict[Showdown, float]:
    """Return the chances that the hand wins, pushes and loses as it is."""
    chances, hand = dict.fromkeys(Showdown, 0.0), payouts.standing(position.decision)
    for finish, chance in odds.dealer.items():
        chances[payouts.showdown(position.rules.terms, hand, finish)] += chance
    return chances


def _dealer_stands_on(position: Position) -> int | None:
    """Return the total of a dealer who shows two cards and will take no more."""
    shown = Decision(position.decision.dealer, position.decision.upcard)
    return None if dealer_hits(position.rules.terms, shown.total, shown.soft) else shown.total


def _to_double(position: Position, odds: Odds) -> Reason:
    if total := _dealer_stands_on(position):
        return Reason(Why.DOUBLE_BEATS_DEALER, _chance(position.decision, odds, total + 1, 21))
    if strong := _chance(position.decision, odds, 18, 21):
        return Reason(Why.STRONG_DOUBLE, strong)
    return Reason(Why.DOUBLE_TO_REDOUBLE if _may_redouble(position) else Why.DOUBLE_ON_DEALER_BUST)


def _may_redouble(position: Position) -> bool:
    """Return whether a double now may be followed by another, so that its card need not be the last."""
    return position.decision.doubles + 1 < position.rules.terms.most_doubles


def _not_to_double(advice: Advice, odds: Odds) -> Reason:
    rules, decision, blackjack = advice.position.rules, advice.position.decision, odds.dealer[Finish.BLACKJACK]
    free = is_free(rules, decision, Action.DOUBLE)
    if decision.free and not free:
        return Reason(Why.DOUBLE_RISKS_MONEY)
    if blackjack and not rules.original_bets_only and not decision.soft and 10 <= decision.total <= 11:
        return Reason(Why.DOUBLE_MEETS_BLACKJACK, blackjack)
    if total := _dealer_stands_on(advice.position):
        return Reason(Why.DOUBLE_STAYS_BEHIND, 1 - _chance(decision, odds, total + 1, 21))
    if advice.values[Action.HIT] > 0:
        short = _chance(decision, odds, 0, 16)
        ends_short = short and not _may_redouble(advice.position)
        return Reason(Why.DOUBLE_FALLS_SHORT, short) if ends_short else Reason(Why.AVERAGES)
    return Reason(Why.AVERAGES if free else Why.TOO_WEAK_TO_DOUBLE)


def _near_bonus(position: Position, odds: Odds, margin: float) -> Reason | None:
    """Return the reason if the next card can earn a bonus that is worth the whole margin in favour of hitting."""
    decision = position.decision
    drawn = payouts.standing(decision)._replace(total=21, cards=len(decision.cards) + 1, trio=decision.draws_to)
    bonus, chance = payouts.bonus(position.rules.terms, drawn), _chance(decision, odds, 21, 21)
    if bonus and chance and chance * (BONUS_TENTHS[bonus] / 10 - 1) >= margin:
        return Reason(Why.BONUS_IN_REACH, chance, bonus)
    return None


def _near_charlie(position: Position, odds: Odds, *, draws: bool) -> Reason | None:
    decision = position.decision
    short, safe = position.rules.charlie - len(decision.cards), _chance(decision, odds, 0, 21)
    if short == 1:
        return Reason(Why.CHARLIE_IN_REACH if draws else Why.CHARLIE_TOO_RISKY, safe)
    return Reason(Why.CHARLIE_IN_TWO, safe) if short == 2 and draws and decision.total >= 12 else None


def _to_hit(position: Position, odds: Odds) -> Reason:
    decision, standing = position.decision, if_standing(position, odds)
    if _dealer_stands_on(position):
        return Reason(Why.ALREADY_LOST if standing[Showdown.LOSE] else Why.AVERAGES)
    if decision.free:
        return Reason(Why.NOTHING_TO_LOSE, standing[Showdown.WIN])
    if not _chance(decision, odds, 22, 99):
        return Reason(Why.CANNOT_BUST, standing[Showdown.LOSE])
    if decision.total < 17:
        return Reason(Why.NEEDS_DEALER_TO_BUST, odds.dealer[Finish.BUST])
    return Reason(Why.TOO_WEAK_TO_STAND, standing[Showdown.LOSE])


def _to_stand(position: Position, odds: Odds) -> Reason:
    decision = position.decision
    if _dealer_stands_on(position):
        return Reason(Why.ALREADY_WON if if_standing(position, odds)[Showdown.WIN] else Why.AVERAGES)
    if bust := _chance(decision, odds, 22, 99):
        return Reason(Why.MAY_BUST, bust)
    helps = _chance(decision, odds, decision.total + 1, 21)
    return Reason(Why.FEW_CARDS_HELP, helps) if helps < 0.5 and not decision.doubles else Reason(Why.AVERAGES)


def _chance(decision: Decision, odds: Odds, low: int, high: int) -> float:
    """Return the chance that one more card makes a total from `low` to `high`."""
    hard, has_ace = sum(decision.cards), ACE in decision.cards
    totals = {card: best_total(hard + card, has_ace or card == ACE) for card in range(ACE, len(odds.draws) + 1)}
    return sum(odds.draws[card - 1] for card, total in totals.items() if low <= total <= high)
