"""Under any rules, the calculator, the coach's reasons and the result words agree with what the table then does."""

import random
import re
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.analysis.coach import reasons
from engine.analysis.coach.advice import Position
from engine.analysis.coach.advising import advise, odds
from engine.analysis.strategy.answers import CalculatorQuestion, work_out
from engine.analysis.strategy.calculator import CalculatorSetup
from engine.game import Rules
from engine.game.actions import Action, Decision
from engine.game.events import Outcome
from engine.game.rules import PRESETS
from tests.analysis import every_deal
from tests.game.any_rules import any_rules
from tests.game.script import ScriptedTable
from ui.words import results

BROADLY = {Outcome.PUSH: "push", Outcome.LOSE: "lose", Outcome.WIN: "win"}


def rounds(rules, seed, count):
    """Yield the game as each round is dealt and any insurance declined. The caller plays it out."""
    rng = random.Random(seed)
    game = ScriptedTable(rules, bankroll=10**9, secret=rng.randbytes(8))
    for _ in range(count):
        if not game.table.fingerprint:
            game.reshuffle(rng.randbytes(8))
        game.bet(10_00)
        if Action.DECLINE in game.offered():
            game.act("decline")
        yield game, rng


@settings(max_examples=12)
@given(any_rules(), st.integers(0, 10**6))
@example(PRESETS["free-bet"], 1)
@example(PRESETS["double-exposure"], 1)
def test_the_calculator_gives_the_coachs_values_and_says_what_standing_is_paid(rules, seed):
    for game, rng in rounds(rules, seed, 25):
        answer = None
        while prompt := game.table.prompt_for(1):
            table, offered = game.table, game.offered()
            action, answer = rng.choice([*sorted(offered), Action.STAND]), None
            if table.dealt < rules.shoe_size - 20:
                worked = work_out(CalculatorQuestion(CalculatorSetup.at(table, prompt)))
                coached = advise(Position.at(table, prompt.spot, prompt.hand, offered))
                # Only the coach knows the suits of the cards that have left the table.
                assert worked.advice.values == pytest.approx(
                    coached.values, abs=0.1 if coached.position.suited else 1e-12
                )
                answer = worked if action is Action.STAND and len(table.spots[0].hands) == 1 else None
            game.act(action)
        if answer:
            assert answer.if_standing[game.table.finish] == BROADLY[game.table.spots[0].hands[0].outcome]


@settings(max_examples=25)
@given(any_rules(), st.integers(0, 10**6))
def test_the_odds_behind_a_reason_are_what_the_table_pays(rules, seed):
    rng, unseen = random.Random(seed), {1: 1, 2: 1, 6: 1, 7: 1, 10: 4}
    cards, upcard = (10, rng.choice([6, 7, 8, 10])), rng.choice([1, 2, 6, 10])
    dealer = (upcard, rng.choice([2, 6, 8])) if rules.game == "double-exposure" else (upcard,)
    paid = every_deal.Position(rules, cards, dealer if len(dealer) > 1 else upcard, unseen)
    (((order, table), holes),) = paid.start()[1].items()
    standing = paid.take(Action.STAND, table, order, holes) / sum(holes.values())
    counts = tuple(unseen.get(card, 0) for card in range(1, 11))
    position = Position(rules, Decision.against(dealer, cards), frozenset({Action.STAND}), counts, 10_00)
    chances = reasons.if_standing(position, odds(position))
    assert (chances["win"] - chances["lose"], sum(chances.values())) == pytest.approx((standing, 1), abs=1e-12)


def test_a_rounds_words_give_its_net_and_a_cause_that_points_the_same_way():
    heard = Counter()

    @settings(max_examples=25)
    @given(any_rules(), st.integers(0, 10**6))
    @example(Rules.preset("free-bet"), 2)
    @example(Rules.preset("double-exposure"), 2)
    @example(Rules.preset("spanish-21"), 2)
    def check(rules, seed):
        for game, rng in rounds(rules, seed, 80):
            while offered := game.offered():
                game.act(rng.choice([*sorted(offered), Action.STAND]))
            table, (spot,) = game.table, game.table.spots
            cause, _, headline = results.round_result(table, 1).rpartition(" · ")
            amount = re.search(r"\$([\d.]+)", headline)
            said = round(100 * float(amount[1])) * (1 if "win" in headline else -1) if amount else 0
            assert said == spot.net
            if cause in ("Bust", "Surrendered", "Rescued", "Dealer has blackjack", "Dealer wins ties"):
                assert spot.net < 0
            elif cause.endswith("lost a tie"):
                tied = [hand for hand in spot.hands if hand.total == table.dealer.total and not hand.returned]
                assert len(tied) >= int(cause.split()[0])
            elif cause:
                assert spot.net == 0 if "pushes" in cause else spot.net > 0
            if results.dealer_total(rules, table.dealer) == "Dealer busts":
                assert not {hand.outcome for hand in spot.hands} & {Outcome.PUSH, Outcome.LOSE}
            heard[cause] += 1

    check()
    assert set(heard) >= {"Dealer busts", "Dealer’s 22 pushes", "Dealer wins ties", "Rescued", "Surrendered", "Bust"}
