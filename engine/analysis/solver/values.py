"""What each action is worth, per unit of the spot's bet, given only the cards that the player has not seen.

`unseen` includes the hole card. Where the dealer has peeked, every figure is conditioned on finding no blackjack;
with no hole card, it includes what a blackjack takes. Arguments are trusted: `position.py` checks a stranger's.
"""

import math
from collections.abc import Sequence

import numpy as np

from engine.analysis.solver import splits
from engine.analysis.solver.dealer import COLUMNS, Shown, dealer_for, total_chances
from engine.analysis.solver.draws import DOUBLE, HIT, STAND, all_draws
from engine.analysis.solver.endgame import Endgame
from engine.analysis.solver.hand_rules import HandOrigin, hand_rules, original_bet_loss, start_of
from engine.analysis.solver.hands import BEST_PLAYS, THIRD, play_out, split_hands
from engine.analysis.solver.last_cards import LastCards, blackjack_chance, next_cards, runs_dry
from engine.analysis.solver.suits import SplitSuits, SuitedHand, suiting
from engine.game import payouts
from engine.game.actions import Action, Decision, allowed
from engine.game.bonuses import trio_bonus, trio_card
from engine.game.cards import ACE, TEN, Card, Counts
from engine.game.money import DOLLAR
from engine.game.payouts import FinalHand, Finish, standing
from engine.game.rules import Rules, Terms, offers_even_money

PLAYS = {Action.STAND: STAND, Action.HIT: HIT, Action.DOUBLE: DOUBLE}  # their columns in the kernels' values
_NO_CARDS = (0,) * TEN


def solve(rules: Rules, decision: Decision, unseen: Counts, suited: Sequence[Card] = ()) -> dict[Action, float]:
    """Return the value of each allowed action, with perfect play after it.

    Stand, hit and double are exact. Split is exact for resplitting whenever allowed and playing every hand by the
    strategy that is best with the pair out of the shoe. It covers this hand and those it becomes, not its neighbours.
    The hand is taken to carry its spot's original bet. If the decision has suits, `suited` must hold the sixes, sevens
    and eights that have not been seen.
    """
    terms, shown, origin, actions = rules.terms, decision.dealer, HandOrigin.of(decision), allowed(rules, decision)
    unseen, start = _credible(terms, shown, unseen), start_of(terms, origin, decision.cards)
    if runs_dry(start.room, shown, unseen):
        plays = Endgame(terms, origin, start, LastCards(terms, shown, unseen)).values()
    else:
        dealer, shoe = dealer_for(terms, shown), np.array(unseen, np.int32)
        plays = play_out(dealer, all_draws(), hand_rules(terms, origin), start, shoe, BEST_PLAYS)[0][0].tolist()
    clear = peek_passes(terms, shown, unseen)
    values = {action: plays[column] / clear for action, column in PLAYS.items() if action in actions}
    suits = suiting(terms, decision.cards, decision.suits, suited) if decision.suits else None
    if suits and suits.hit_gain and Action.HIT in values:
        values[Action.HIT] += suits.hit_gain * draw_chances(rules, shown, unseen)[trio_card(decision.cards) - 1]
    if Action.SPLIT in actions:
        values[Action.SPLIT] = _split(terms, decision, unseen, suits.split_hands if suits else ()) / clear
    if Action.SURRENDER in actions:
        values[Action.SURRENDER] = surrender_value(origin)
    if decision.suits and trio_bonus(decision.cards):
        values[Action.STAND] = payouts.profit(terms, standing(decision), Finish.BUST) / DOLLAR
    return values


def surrender_value(origin: HandOrigin) -> float:
    return payouts.surrender_profit(origin.stake.money) / DOLLAR


def may_run_out(rules: Rules, decision: Decision, unseen: Counts) -> bool:
    """Return whether some way of playing this hand might empty the shoe, so that `solve` is approximate."""
    terms, card = rules.terms, decision.cards[0]
    room = start_of(terms, HandOrigin.of(decision), decision.cards).room
    if Action.SPLIT in allowed(rules, decision):
        hands = splits.most_hands(terms, card, decision.hands, unseen[card - 1])
        start = start_of(terms, splits.origins(terms, card)[0], (card,))
        each = start.room + (TEN - 1 if start.most_drawn > 1 else 0)  # with the card that busts it
        room = max(room, hands * each + (hands - 2) * card)
    return runs_dry(room, decision.dealer, _credible(terms, decision.dealer, unseen))


def insurance_values(rules: Rules, blackjack: bool, unseen: Counts) -> dict[Action, float]:
    """Return the value of each answer under an ace: of the insurance alone, or for even money of the whole hand."""
    terms, chance = rules.terms, blackjack_chance(rules.terms, (ACE,), unseen)
    if offers_even_money(terms, blackjack):
        tied, won = (payouts.profit(terms, FinalHand(21, 2), each) for each in (Finish.BLACKJACK, Finish.UNPLAYED))
        declined = chance * tied + (1 - chance) * won
        results = {Action.EVEN_MONEY: payouts.even_money_profit(DOLLAR), Action.DECLINE: declined}
    else:
        won, lost = (payouts.insurance_profit(payouts.insurance_price(DOLLAR), found) for found in (True, False))
        results = {Action.INSURE: chance * won + (1 - chance) * lost, Action.DECLINE: 0}
    return {action: cents / DOLLAR for action, cents in results.items()}


def dealer_outcomes(rules: Rules, shown: Shown, unseen: Counts) -> dict[Finish, float]:
    """Return the chance of each finish, if the dealer plays from these cards."""
    terms = rules.terms
    unseen = _credible(terms, shown, unseen)
    if runs_dry(0, shown, unseen):
        last = LastCards(terms, shown, unseen)
        chances = last.finishes(last.whole)
    else:
        chances = total_chances(dealer_for(terms, shown), unseen)
    clear = peek_passes(terms, shown, unseen)
    outcomes = {finish: chances[COLUMNS[finish]] / clear for finish in payouts.finishes(terms) if finish.total}
    outcomes[Finish.BLACKJACK] = 0.0 if terms.has_hole else blackjack_chance(terms, shown, unseen)
    return outcomes | {Finish.BUST: max(0.0, 1 - sum(outcomes.values()))}


def draw_chances(rules: Rules, shown: Shown, unseen: Counts) -> tuple[float, ...]:
    """Return the chance of each rank as the player's next card. A peek makes the card it did not find likelier."""
    terms = rules.terms
    unseen = _credible(terms, shown, unseen)
    chances, clear = [0.0] * TEN, peek_passes(terms, shown, unseen)
    for card, chance, left in next_cards(terms, unseen, reserved=terms.has_hole):
        chances[card - 1] = chance * peek_passes(terms, shown, left) / clear
    return tuple(chances)


def peek_passes(terms: Terms, shown: Shown, unseen: Counts) -> float:
    """Return the chance that no peek ends the round."""
    return 1 - blackjack_chance(terms, shown, unseen) if terms.has_hole else 1.0


def _credible(terms: Terms, shown: Shown, unseen: Counts) -> Counts:
    """Return `unseen`, or no cards if the hole can be none of them: it then came from a refill."""
    return unseen if peek_passes(terms, shown, unseen) else _NO_CARDS


def _split(terms: Terms, decision: Decision, unseen: Counts, suited: Sequence[SuitedHand]) -> float:
    card, shown = decision.cards[0], decision.dealer
    origins = splits.origins(terms, card, decision.free)
    weights = splits.weights(splits.most_hands(terms, card, decision.hands, unseen[card - 1]))
    start, passes = start_of(terms, origins[0], (card,)), splits.passes(*origins, weights)
    value = blackjack_chance(terms, shown, unseen) * original_bet_loss(terms)
    if runs_dry(start.room + card * min(len(weights[0]) - 1, unseen[card - 1]), shown, unseen):
        last = LastCards(terms, shown, unseen)
        endgames = {origin: Endgame(terms, origin, start, last) for origin in origins}
        sums = [endgames[origin].split(weighed) for origin, weighed in passes]
        if None in sums:  # the cards may not last, so count two hands that each have the shoe to themselves
            return value + sum(endgames[origin].values()[HIT] for origin in origins)
        return value + sum(filter(None, sums))
    dealer, shoe = dealer_for(terms, shown), np.array(unseen, np.int32)
    seconds = np.zeros((splits.MOST_GONE, TEN, THIRD + 1))
    for origin, weighed in passes:
        hand = hand_rules(terms, origin), start, shoe, BEST_PLAYS
        value += split_hands(dealer, all_draws(), *hand, weighed, -math.inf, seconds)
    return value + (SplitSuits(card, weights, seconds).gain(suited) if suited else 0.0)
