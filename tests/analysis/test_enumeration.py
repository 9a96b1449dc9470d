"""The solver against every deal of a tiny shoe, played through the table's own code."""

from collections import Counter
from dataclasses import fields, replace

import pytest

from engine.analysis import insurance_value
from engine.analysis.solver.edge import shoe_edge
from engine.analysis.solver.values import may_run_out, solve
from engine.game import Rules
from engine.game.actions import Action, Decision
from engine.game.games import GAMES
from tests.analysis.every_deal import HEART, Position, RanOut, edge, face

CLASSIC = Rules()
NO_HOLE = Rules(hole_card="none")
ONE_CARD = Rules(hit_split_aces=False)
ORIGINAL = Rules(hole_card="none", original_bets_only=True)
CHARLIE = Rules(charlie=5)
SPANISH = Rules(game="spanish-21", surrender="late")
REDOUBLE = replace(SPANISH, redouble=True)
FREE_BET = Rules(game="free-bet", dealer_hits_soft_17=True)
EXPOSED = Rules(game="double-exposure", insurance=False)

# rules, the hand, the upcard, hands on the spot or all that is special about it, the unseen cards
POSITIONS = [
    (CLASSIC, (10, 2), 10, 1, {1: 2, 4: 1, 7: 2, 10: 3}),
    (CLASSIC, (1, 5), 1, 1, {2: 1, 5: 2, 8: 2, 10: 3}),
    (CLASSIC, (2, 3, 7), 4, 1, {1: 1, 3: 1, 9: 2, 10: 3}),
    (Rules(dealer_hits_soft_17=True), (1, 6), 6, 1, {1: 2, 4: 1, 10: 4}),
    (Rules(surrender="late", double_on="10-11"), (5, 4), 10, 1, {1: 1, 7: 2, 10: 3}),
    (NO_HOLE, (6, 5), 10, 1, {1: 3, 5: 1, 8: 1, 10: 3}),
    (NO_HOLE, (10, 3), 1, 1, {1: 1, 6: 2, 8: 1, 10: 3}),
    # splits
    (CLASSIC, (8, 8), 10, 1, {1: 1, 8: 4, 10: 6}),
    (CLASSIC, (9, 9), 7, 1, {2: 1, 9: 3, 10: 7}),
    (Rules(max_hands=3), (10, 10), 1, 1, {7: 2, 9: 4, 10: 3}),
    (Rules(max_hands=3, double_after_split=False), (5, 5), 9, 1, {5: 2, 10: 8}),
    (Rules(max_hands=2, double_on="9-11"), (4, 4), 6, 1, {4: 1, 7: 1, 10: 7}),
    (Rules(max_hands=3), (1, 1), 9, 1, {1: 1, 7: 2, 10: 7}),
    (ONE_CARD, (1, 1), 10, 1, {1: 4, 7: 2, 10: 4}),
    (replace(ONE_CARD, resplit_aces=False), (1, 1), 1, 1, {1: 2, 7: 2, 10: 4}),
    (NO_HOLE, (8, 8), 10, 1, {1: 1, 8: 2, 10: 7}),
    (replace(NO_HOLE, max_hands=2), (5, 5), 1, 1, {6: 2, 8: 2, 10: 5}),
    (replace(ONE_CARD, hole_card="none"), (1, 1), 1, 1, {1: 2, 8: 2, 10: 5}),
    # hands that came from a split
    (CLASSIC, (8, 8), 10, 2, {1: 1, 8: 3, 10: 5}),
    (CLASSIC, (8, 8), 7, 3, {3: 1, 8: 2, 10: 5}),
    (CLASSIC, (8, 8), 7, 4, {3: 1, 8: 2, 10: 4}),
    (Rules(surrender="late", double_after_split=False), (8, 3), 1, 2, {6: 2, 9: 2, 10: 3}),
    (ONE_CARD, (1, 1), 8, 2, {1: 3, 9: 2, 10: 3}),
    (NO_HOLE, (1, 6), 10, 2, {1: 2, 4: 1, 10: 5}),
    # early surrender, and original bets only
    (replace(NO_HOLE, surrender="early"), (10, 4), 1, 1, {1: 1, 6: 2, 8: 1, 10: 3}),
    (replace(ORIGINAL, surrender="early-ten"), (10, 4), 1, 1, {1: 1, 6: 2, 8: 1, 10: 3}),
    (replace(ORIGINAL, surrender="early-ten"), (8, 8), 10, 1, {1: 2, 8: 2, 10: 7}),
    (ORIGINAL, (6, 5), 10, 1, {1: 3, 5: 1, 8: 1, 10: 3}),
    (replace(ORIGINAL, max_hands=2), (5, 5), 1, 1, {6: 2, 8: 2, 10: 6}),
    (ORIGINAL, (8, 3), 10, 2, {1: 2, 4: 1, 10: 5}),
    (ORIGINAL, (10, 6), 10, 1, {1: 1, 8: 1, 9: 1}),
    # Charlie
    (CHARLIE, (2, 3), 10, 1, {1: 2, 2: 1, 3: 1, 7: 1, 10: 4}),
    (CHARLIE, (2, 3, 4, 8), 9, 1, {1: 1, 3: 2, 9: 1, 10: 3}),
    (CHARLIE, (2, 3, 4, 6), 10, 1, {1: 1, 3: 1, 7: 1}),
    (Rules(charlie=6, hole_card="none"), (1, 2, 2, 3), 10, 1, {1: 2, 2: 1, 8: 1, 10: 4}),
    (replace(ORIGINAL, charlie=7), (2, 2, 3, 3, 2), 1, 1, {1: 2, 3: 1, 7: 1, 10: 4}),
    (replace(CHARLIE, max_hands=2), (4, 4), 10, 1, {2: 3, 10: 8}),
    # so few cards that they only just last
    (CLASSIC, (10, 6), 10, 1, {1: 1, 7: 1, 5: 1, 9: 1}),
    (NO_HOLE, (10, 9), 10, 1, {1: 1, 8: 1}),
    (Rules(max_hands=3, double_after_split=False), (9, 9), 8, 1, {1: 2, 9: 4}),
    # Spanish 21: bonuses by length and by suit, late doubles, rescues and redoubles
    (SPANISH, (2, 3, 4), 10, 1, {1: 2, 2: 1, 4: 1, 5: 1, 10: 4}),
    (SPANISH, (2, 3, 4, 2, 3), 1, 1, {1: 1, 3: 1, 4: 1, 7: 1, 10: 3}),
    (SPANISH, (6, 7), 10, 1, {1: 1, 8: 1, 8 + HEART: 2, 10: 4}),
    (SPANISH, (6 + HEART, 8 + HEART), 1, 1, {7: 1, 7 + HEART: 1, 9: 1, 10: 2}),
    (SPANISH, (6, 7 + HEART), 9, 1, {8: 2, 10: 2}),
    (REDOUBLE, (2, 3), 10, 1, {1: 1, 3: 1, 4: 2, 10: 4}),
    (REDOUBLE, (2, 3, 4), 1, {"doubles": 1}, {2: 2, 8: 1, 10: 4}),
    (REDOUBLE, (2, 3, 2, 4), 9, {"doubles": 2}, {2: 1, 10: 3}),
    (SPANISH, (9, 2, 4), 10, {"doubles": 1}, {1: 1, 5: 1, 10: 3}),
    (replace(SPANISH, max_hands=3), (7, 7 + HEART), 10, 1, {7: 2, 7 + HEART: 1, 10: 8}),
    (replace(SPANISH, max_hands=2), (8 + HEART, 8), 10, 1, {1: 1, 6: 1, 7: 1, 7 + HEART: 1, 10: 7}),
    (replace(REDOUBLE, max_hands=2), (5, 5), 9, 1, {3: 2, 10: 8}),
    (replace(SPANISH, max_hands=2, double_after_split=False), (4, 4), 7, 1, {3: 2, 10: 8}),
    # Free Bet: tokens, and a dealer's 22
    (FREE_BET, (6, 4), 6, 1, {1: 1, 6: 2, 10: 4}),
    (FREE_BET, (10, 3), 2, 1, {8: 1, 10: 4}),
    (FREE_BET, (8, 8), 6, 1, {8: 3, 10: 9}),
    (replace(FREE_BET, max_hands=3), (5, 5), 2, 1, {5: 2, 10: 10}),
    (replace(FREE_BET, max_hands=3), (10, 10), 2, 1, {9: 4, 10: 4}),
    (FREE_BET, (8, 2), 10, {"hands": 2, "free": True}, {1: 1, 2: 1, 10: 4}),
    (FREE_BET, (7, 1), 6, {"hands": 2, "free": True}, {3: 1, 6: 1, 10: 4}),
    (FREE_BET, (9, 9), 7, {"hands": 2, "free": True}, {5: 1, 9: 2, 10: 7}),
    (replace(FREE_BET, max_hands=2, hit_split_aces=False), (1, 1), 6, 1, {6: 1, 9: 2, 10: 2}),
    # Double Exposure
    (EXPOSED, (10, 9), (10, 9), 1, {1: 1, 2: 2, 10: 2}),
    (EXPOSED, (5, 4), (10, 4), 1, {1: 1, 7: 2, 10: 4}),
    (replace(EXPOSED, dealer_hits_soft_17=True), (1, 7), (1, 6), 1, {1: 1, 3: 1, 10: 5}),
    (replace(EXPOSED, max_hands=3), (9, 9), (10, 8), 1, {1: 1, 9: 2, 10: 6}),
]


def test_every_rule_that_bears_on_a_hand_is_varied():
    varied = {field.name for field in fields(Rules) if len({getattr(each[0], field.name) for each in POSITIONS}) > 1}
    elsewhere = {"decks", "blackjack_pays"}  # a tiny shoe stands in for the one; the edges below vary the other
    idle = {"penetration", "insurance", "min_bet", "max_bet", "perfect_pairs", "twenty_one_plus_three"}
    idle.add("match_the_dealer")
    assert {each[0].game for each in POSITIONS} == set(GAMES)
    assert varied | elsewhere | idle == {field.name for field in fields(Rules)}


def counts(cards):
    return tuple(cards.get(card, 0) + cards.get(card + HEART, 0) for card in range(1, 11))


@pytest.mark.parametrize(("rules", "cards", "upcard", "hands", "unseen"), POSITIONS)
def test_every_action_is_worth_what_the_table_pays(rules, cards, upcard, hands, unseen):
    facts = hands if isinstance(hands, dict) else {"hands": hands}
    expected = Position(rules, cards, upcard, unseen, **facts).values()
    suits = "".join(face(card)[1] for card in cards) if rules.game == "spanish-21" else ""
    dealer, suited = upcard if isinstance(upcard, tuple) else (upcard,), list(map(face, Counter(unseen).elements()))
    decision = Decision.against(dealer, tuple(card % HEART for card in cards), suits=suits, **facts)
    assert solve(rules, decision, counts(unseen), suited) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "shoe"),
    [
        (Rules(max_hands=2, surrender="late", blackjack_pays="6:5"), {1: 1, 7: 2, 10: 8}),
        (Rules(max_hands=1, hole_card="none", blackjack_pays="2:1"), {1: 2, 10: 6}),
        (replace(ORIGINAL, max_hands=2, surrender="early"), {1: 1, 6: 2, 10: 8}),
        (Rules(max_hands=1, charlie=5), {2: 4, 10: 6}),
        (replace(SPANISH, max_hands=1), {1: 2, 10: 6}),
        (replace(FREE_BET, max_hands=2), {2: 2, 10: 9}),
        (replace(EXPOSED, max_hands=1), {1: 2, 9: 1, 10: 6}),
    ],
)
def test_the_edge_is_what_the_table_keeps(rules, shoe):
    assert shoe_edge(rules, counts(shoe)) == pytest.approx(edge(rules, shoe), abs=1e-12)


def reckless(hand, upcard, offered):
    """Splits all but tens, doubles, rescues and surrenders what it should not, and goes by the order of upcards."""
    total, first = sum(hand), upcard[0] if isinstance(upcard, tuple) else upcard
    wishes = {"split": hand[0] != 10, "double": total in (4, 8, 14), "surrender": total > 13 and first == 10}
    wishes |= {"hit": total < 13, "stand": True}
    return next(action for action in map(Action, wishes) if wishes[action] and action in offered)


def never_resplits(hand, upcard, offered):
    return (
        Action.SPLIT
        if {"split", "surrender"} <= offered and hand[0] == 4
        else reckless(hand, upcard, offered - {"split"})
    )


@pytest.mark.parametrize(
    ("rules", "strategy"),
    [
        (Rules(surrender="late", max_hands=3), reckless),
        (Rules(surrender="late"), never_resplits),
        (replace(REDOUBLE, max_hands=3), reckless),
        (replace(FREE_BET, max_hands=3), reckless),
        (replace(EXPOSED, max_hands=2), reckless),
    ],
)
def test_a_strategy_loses_what_the_table_keeps(rules, strategy):
    shoe = {4: 4, 10: 13}
    assert shoe_edge(rules, counts(shoe), strategy) == pytest.approx(edge(rules, shoe, strategy), abs=1e-12)


@pytest.mark.parametrize("hole_card", ["peek", "none"])
@pytest.mark.parametrize(
    ("cards", "pays", "offer"),
    [((10, 9), "3:2", Action.INSURE), ((1, 10), "3:2", Action.EVEN_MONEY), ((1, 10), "6:5", Action.INSURE)],
)
def test_insurance_gains_what_the_table_pays(hole_card, cards, pays, offer):
    rules, unseen = Rules(hole_card=hole_card, blackjack_pays=pays), {8: 1, 9: 2, 10: 2}
    position = Position(rules, cards, 1, unseen)
    gain = position.round_value(offer) - position.round_value(Action.DECLINE)
    assert insurance_value(rules, cards, counts(unseen)) == pytest.approx(gain, abs=1e-12)


@pytest.mark.parametrize(
    ("cards", "upcard", "unseen"),
    [((2, 3), 10, {10: 2}), ((10, 6), 2, {4: 1, 5: 1, 10: 1}), ((8, 8), 10, {8: 2, 10: 4}), ((2, 2), 9, {9: 4})],
)
def test_a_shoe_that_the_table_can_empty_is_flagged(cards, upcard, unseen):
    with pytest.raises(RanOut):
        Position(CLASSIC, cards, upcard, unseen).values()
    assert may_run_out(CLASSIC, Decision(cards, upcard), counts(unseen))
