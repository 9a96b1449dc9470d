"""What each action is worth, per unit of the hand's bet, given only the cards that the player has not seen.

`unseen` includes the hole card. Where the dealer has peeked, every figure is conditioned on finding no blackjack;
with no hole card, it includes what a blackjack takes. Arguments are trusted: `position.py` checks a stranger's.
"""

import math

import numpy as np

from engine.analysis.solver import splits
from engine.analysis.solver.dealer import TOTALS, dealer_for, total_chances
from engine.analysis.solver.draws import DOUBLE, HIT, STAND, Start, all_draws
from engine.analysis.solver.endgame import Endgame, LastCards, blackjack_chance, next_cards, runs_dry
from engine.analysis.solver.hands import best_play, room_to_draw, split_hands
from engine.analysis.solver.standing import BLACKJACK, OVER, payoffs
from engine.game import rules as r
from engine.game.actions import Action, Decision, allowed
from engine.game.cards import ACE, TEN, Counts
from engine.game.money import DOLLAR
from engine.game.rules import Rules, Terms

PLAYS = {Action.STAND: STAND, Action.HIT: HIT, Action.DOUBLE: DOUBLE}  # their columns in the kernels' values
SURRENDER_VALUE = r.surrender_profit(DOLLAR) / DOLLAR
_NO_CARDS = (0,) * TEN


def solve(rules: Rules, decision: Decision, unseen: Counts) -> dict[Action, float]:
    """Return the value of each allowed action, with perfect play after it.

    Stand, hit and double are exact. Split is exact for resplitting whenever allowed and playing every hand by the
    strategy that is best with the pair out of the shoe. It covers this hand and those it becomes, not its neighbours.
    The hand is taken to carry its spot's original bet.
    """
    terms, upcard, start, actions = rules.terms, decision.upcard, _start(decision), allowed(rules, decision)
    unseen = _credible(terms, upcard, unseen)
    pays, clear = payoffs(terms, decision.from_split, True), peek_passes(terms, upcard, unseen)
    if runs_dry(room_to_draw(terms, start), upcard, unseen):
        plays = Endgame(terms, upcard, pays, start).values(unseen)
    else:
        table, _ = best_play(terms, dealer_for(terms, upcard), all_draws(), pays, start, np.array(unseen, np.int32))
        plays = table[0].tolist()
    values = {action: plays[column] / clear for action, column in PLAYS.items() if action in actions}
    if Action.SPLIT in actions:
        values[Action.SPLIT] = _split(terms, decision, unseen) / clear
    if Action.SURRENDER in actions:
        values[Action.SURRENDER] = SURRENDER_VALUE
    return values


def may_run_out(rules: Rules, decision: Decision, unseen: Counts) -> bool:
    """Return whether some way of playing this hand might empty the shoe, so that `solve` is approximate."""
    terms, cards = rules.terms, decision.cards
    room = room_to_draw(terms, _start(decision))
    if Action.SPLIT in allowed(rules, decision):
        hands, start = splits.most_hands(terms, cards[0], decision.hands, unseen[cards[0] - 1]), splits.start(cards[0])
        each = room_to_draw(terms, start)
        if r.may_hit(terms, start.cards, start.hard, start.split_ace):
            each += TEN - 1  # the card that busts it
        room = max(room, hands * each + (hands - 2) * cards[0])
    return runs_dry(room, decision.upcard, _credible(terms, decision.upcard, unseen))


def insurance_values(rules: Rules, blackjack: bool, unseen: Counts) -> dict[Action, float]:
    """Return the value of each answer under an ace: of the insurance alone, or for even money of the whole hand."""
    terms, chance = rules.terms, blackjack_chance(ACE, unseen)
    if r.offers_even_money(terms, blackjack):
        pushed, won = (r.profit(terms, DOLLAR, DOLLAR, 21, 2, False, dealer, 2) for dealer in (21, 20))
        results = {Action.EVEN_MONEY: r.even_money_profit(DOLLAR), Action.DECLINE: chance * pushed + (1 - chance) * won}
    else:
        won, lost = (r.insurance_profit(r.insurance_price(DOLLAR), found) for found in (True, False))
        results = {Action.INSURE: chance * won + (1 - chance) * lost, Action.DECLINE: 0}
    return {action: cents / DOLLAR for action, cents in results.items()}


def dealer_outcomes(rules: Rules, upcard: int, unseen: Counts) -> dict[str, float]:
    """Return the chances of "17" to "21", "blackjack" and "bust", if the dealer plays from these cards."""
    terms = rules.terms
    unseen = _credible(terms, upcard, unseen)
    if runs_dry(0, upcard, unseen):
        chances = LastCards(terms, upcard).finishes(unseen)[0][: len(TOTALS)]
    else:
        chances = total_chances(dealer_for(terms, upcard), unseen)
    clear = peek_passes(terms, upcard, unseen)
    outcomes = {str(total): chance / clear for total, chance in zip(TOTALS, chances, strict=True)}
    outcomes["blackjack"] = 0.0 if r.dealer_peeks(terms, upcard) else blackjack_chance(upcard, unseen)
    return outcomes | {"bust": max(0.0, 1 - sum(outcomes.values()))}


def draw_chances(rules: Rules, upcard: int, unseen: Counts) -> tuple[float, ...]:
    """Return the chance of each rank as the player's next card. A peek makes the card it did not find likelier."""
    terms = rules.terms
    unseen = _credible(terms, upcard, unseen)
    chances, clear = [0.0] * TEN, peek_passes(terms, upcard, unseen)
    for card, chance, left in next_cards(unseen, reserved=terms.has_hole):
        chances[card - 1] = chance * peek_passes(terms, upcard, left) / clear
    return tuple(chances)


def peek_passes(terms: Terms, upcard: int, unseen: Counts) -> float:
    """Return the chance that no peek ends the round."""
    return 1 - blackjack_chance(upcard, unseen) if r.dealer_peeks(terms, upcard) else 1.0


def _credible(terms: Terms, upcard: int, unseen: Counts) -> Counts:
    """Return `unseen`, or no cards if the hole can be none of them: it then came from a refill."""
    return unseen if peek_passes(terms, upcard, unseen) else _NO_CARDS


def original_bet_loss(terms: Terms) -> float:
    """Return what a dealer's blackjack takes from a split besides the stakes of hands that carry no original bet."""
    first, later = (payoffs(terms, True, original)[0, OVER, 3, BLACKJACK] for original in (True, False))
    return float(first - later)


def _start(decision: Decision) -> Start:
    cards = decision.cards
    return Start(sum(cards), ACE in cards, len(cards), decision.from_split, decision.split_ace)


def _split(terms: Terms, decision: Decision, unseen: Counts) -> float:
    card, upcard, pays = decision.cards[0], decision.upcard, payoffs(terms, True, False)
    start, weights = (
        splits.start(card),
        splits.weights(splits.most_hands(terms, card, decision.hands, unseen[card - 1])),
    )
    if runs_dry(room_to_draw(terms, start) + card * min(len(weights) - 1, unseen[card - 1]), upcard, unseen):
        hands = Endgame(terms, upcard, pays, start).split(unseen, weights)
    else:
        shoe = np.array(unseen, np.int32)
        hands = split_hands(terms, dealer_for(terms, upcard), all_draws(), pays, start, shoe, weights, -math.inf)
    return hands + blackjack_chance(upcard, unseen) * original_bet_loss(terms)
