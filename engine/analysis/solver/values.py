"""What each action is worth, per unit of the hand's bet, given only the cards that the player has not seen.

`unseen` includes the hole card. Where the dealer has peeked, every figure is conditioned on finding no blackjack;
with no hole card, it includes losing every stake to one. Arguments are trusted: `position.py` checks a stranger's.
"""

import numpy as np

from engine.analysis.solver import splits
from engine.analysis.solver.dealer import TOTALS, dealer_for, total_chances
from engine.analysis.solver.endgame import Endgame, LastCards, blackjack_chance, next_cards, runs_dry
from engine.analysis.solver.hands import DOUBLE, HIT, STAND, Start, all_draws, best_play, split_hands
from engine.game.actions import Action, Decision, allowed
from engine.game.cards import ACE, TEN, Counts
from engine.game.rules import (
    Rules,
    Terms,
    blackjack_win,
    dealer_peeks,
    half,
    insurance_win,
    is_blackjack,
    may_hit,
    may_split,
    offers_even_money,
)

_BET = 100  # cents: the rules of money are asked about a bet of one dollar
_NO_CARDS = (0,) * TEN


def solve(rules: Rules, decision: Decision, unseen: Counts) -> dict[Action, float]:
    """The value of each allowed action, with perfect play after it.

    Stand, hit and double are exact. Split is exact for resplitting whenever allowed and playing every hand by the
    strategy that is best with the pair out of the shoe. It covers this hand and those it becomes, not its neighbours.
    """
    terms, upcard = rules.terms, decision.upcard
    unseen = _credible(terms, upcard, unseen)
    start = Start(
        sum(decision.cards), ACE in decision.cards, len(decision.cards), decision.from_split, decision.split_ace
    )
    if runs_dry(_room(terms, start), upcard, unseen):
        plays = Endgame(terms, upcard, start).values(unseen)
    else:
        values, _ = best_play(terms, dealer_for(terms, upcard), all_draws(), start, np.array(unseen, np.int32))
        plays = values[0].tolist()
    return complete(rules, decision, unseen, plays)


def complete(rules: Rules, decision: Decision, unseen: Counts, plays: list[float]) -> dict[Action, float]:
    """Turn a row of `best_play` into what `solve` returns."""
    terms, actions = rules.terms, allowed(rules, decision)
    clear = peek_passes(terms, decision.upcard, unseen)
    values = {Action.STAND: plays[STAND] / clear}
    if is_blackjack(decision.total, len(decision.cards), decision.from_split):
        values[Action.STAND] = _blackjack(terms, decision.upcard, unseen) / clear
    if Action.HIT in actions:
        values[Action.HIT] = plays[HIT] / clear
    if Action.DOUBLE in actions:
        values[Action.DOUBLE] = plays[DOUBLE] / clear
    if Action.SPLIT in actions:
        values[Action.SPLIT] = _split(terms, decision, unseen) / clear
    if Action.SURRENDER in actions:
        values[Action.SURRENDER] = half(_BET) / _BET - 1
    return values


def may_run_out(rules: Rules, decision: Decision, unseen: Counts) -> bool:
    """Whether some way of playing this hand might need more cards than are left, so that `solve` is approximate."""
    terms, cards = rules.terms, decision.cards
    room = _room(terms, Start(sum(cards), ACE in cards, len(cards), decision.from_split, decision.split_ace))
    if Action.SPLIT in allowed(rules, decision):
        hands, start = _most_hands(terms, decision, unseen), _split_start(cards[0])
        each = _room(terms, start)
        if _takes_more(terms, start):
            each += TEN - 1  # the card that busts it
        room = max(room, hands * each + (hands - 2) * cards[0])
    return runs_dry(room, decision.upcard, _credible(terms, decision.upcard, unseen))


def insurance_values(rules: Rules, blackjack: bool, unseen: Counts) -> dict[Action, float]:
    """The offer under an ace: the side bet alone, or for even money the whole hand."""
    if offers_even_money(rules.terms, blackjack):
        return {Action.EVEN_MONEY: 1.0, Action.DECLINE: _blackjack(rules.terms, ACE, unseen)}
    chance, premium = blackjack_chance(ACE, unseen), half(_BET)
    return {Action.INSURE: (chance * insurance_win(premium) - (1 - chance) * premium) / _BET, Action.DECLINE: 0.0}


def dealer_outcomes(rules: Rules, upcard: int, unseen: Counts) -> dict[str, float]:
    """The chances of "17" to "21", "blackjack" and "bust", if the dealer plays from these cards."""
    terms = rules.terms
    unseen = _credible(terms, upcard, unseen)
    if runs_dry(0, upcard, unseen):
        chances = LastCards(terms, upcard).finishes(unseen)[0][: len(TOTALS)]
    else:
        chances = total_chances(dealer_for(terms, upcard), unseen)
    clear = peek_passes(terms, upcard, unseen)
    outcomes = {str(total): chance / clear for total, chance in zip(TOTALS, chances, strict=True)}
    outcomes["blackjack"] = 0.0 if dealer_peeks(terms, upcard) else blackjack_chance(upcard, unseen)
    return outcomes | {"bust": max(0.0, 1 - sum(outcomes.values()))}


def draw_chances(rules: Rules, upcard: int, unseen: Counts) -> tuple[float, ...]:
    """The chance of each rank as the player's next card. A peek makes the card that it did not find likelier."""
    terms = rules.terms
    unseen = _credible(terms, upcard, unseen)
    chances, clear = [0.0] * TEN, peek_passes(terms, upcard, unseen)
    for card, chance, left in next_cards(unseen, reserved=terms.has_hole):
        chances[card - 1] = chance * peek_passes(terms, upcard, left) / clear
    return tuple(chances)


def peek_passes(terms: Terms, upcard: int, unseen: Counts) -> float:
    """The chance that no peek ends the round."""
    return 1 - blackjack_chance(upcard, unseen) if dealer_peeks(terms, upcard) else 1.0


def _credible(terms: Terms, upcard: int, unseen: Counts) -> Counts:
    """If the hole can be none of the unseen cards, it came from a refill and they tell us nothing."""
    return unseen if peek_passes(terms, upcard, unseen) else _NO_CARDS


def _blackjack(terms: Terms, upcard: int, unseen: Counts) -> float:
    return (1 - blackjack_chance(upcard, unseen)) * blackjack_win(terms, _BET) / _BET


def _split(terms: Terms, decision: Decision, unseen: Counts) -> float:
    card, upcard = decision.cards[0], decision.upcard
    start, weights = _split_start(card), splits.weights(_most_hands(terms, decision, unseen))
    if runs_dry(_room(terms, start) + card * min(len(weights) - 1, unseen[card - 1]), upcard, unseen):
        return Endgame(terms, upcard, start).split(unseen, weights)
    return split_hands(terms, dealer_for(terms, upcard), all_draws(), start, np.array(unseen, np.int32), weights)


def _split_start(card: int) -> Start:
    return Start(card, card == ACE, cards=1, from_split=True, split_ace=card == ACE)


def _most_hands(terms: Terms, decision: Decision, unseen: Counts) -> int:
    """How many hands this pair can become."""
    card, hands = decision.cards[0], 2
    while hands - 2 < unseen[card - 1] and may_split(terms, card, decision.hands - 1 + hands):
        hands += 1
    return hands


def _takes_more(terms: Terms, start: Start) -> bool:
    return may_hit(terms, start.cards, start.hard, start.split_ace)


def _room(terms: Terms, start: Start) -> int:
    """The most points that a hand can draw without busting."""
    if _takes_more(terms, start):
        return 21 - start.hard
    return TEN if start.cards == 1 else 0
