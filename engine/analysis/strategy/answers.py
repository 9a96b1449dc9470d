"""The hand calculator's answers. Importing this module needs no numba, but its functions load the solver."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from engine.analysis.coach.advice import Advice, Position
from engine.analysis.coach.reasons import Odds
from engine.analysis.strategy.calculator import CalculatorSetup
from engine.analysis.strategy.chart import Chart, Square
from engine.analysis.strategy.examples import dress_decision, hands_on
from engine.game.actions import Action, Decision
from engine.game.payouts import Finish, Showdown
from engine.game.refusal import Refused
from engine.game.rules import Rules, dealer_peeks, offers_even_money, offers_insurance


@dataclass(frozen=True, slots=True)
class CalculatorQuestion:
    setup: CalculatorSetup
    by_total: bool = False  # the hand is a pair that is played by its total, as if it could not be split

    @property
    def position(self) -> Position:
        position = self.setup.position
        return replace(position, offered=position.offered - {Action.SPLIT}) if self.by_total else position


@dataclass(frozen=True, slots=True)
class CalculatorAnswer:
    question: CalculatorQuestion
    advice: Advice
    odds: Odds
    if_standing: Mapping[Finish, Showdown]  # for each way that the dealer may finish
    peeked: bool  # the values take it that the dealer has no blackjack
    insurance: float | None  # what taking the offer under an ace gains, where there is one
    even_money: bool  # that offer is even money


def work_out(question: CalculatorQuestion) -> CalculatorAnswer:
    """Return the answer to a question, or raise `Refused` to name what makes its position impossible."""
    from engine.analysis import action_values, insurance_value
    from engine.analysis.coach import advising

    setup, position = question.setup, question.position
    rules, hand = setup.rules, setup.decision
    try:
        upcard = hand.dealer if hand.hole else hand.upcard
        action_values(rules, hand.cards, upcard, setup.unseen, hands=hand.hands, doubles=hand.doubles, free=hand.free)
    except ValueError as error:
        raise Refused(f"{error}.") from error
    odds, insurance = advising.odds(position), None
    if offers_insurance(rules.terms, hand.upcard, hand.blackjack) and len(hand.cards) == 2 and not hand.from_split:
        insurance = insurance_value(rules, hand.cards, setup.unseen)
    finishes = [finish for finish, chance in odds.dealer.items() if chance or finish is not Finish.BLACKJACK]
    return CalculatorAnswer(
        question,
        advising.advise(position),
        odds,
        if_standing={finish: setup.if_standing(finish) for finish in finishes},
        peeked=dealer_peeks(rules.terms, hand.upcard),
        insurance=insurance,
        even_money=offers_even_money(rules.terms, hand.total == 21),
    )


def illustrate(rules: Rules, chart: Chart, place: Square) -> CalculatorQuestion:
    """Return a hand of a square whose best play is the square's.

    A square is an average, so some of its hands disagree with it: 12 against a 4 stands, but 10,2 hits.
    """
    from engine.analysis.coach import advising

    play = chart.cells[place].printed[0]
    hands = _hands_for(rules, place)
    questions = []
    for hand in sorted(hands, key=lambda hand: (len(hand.cards), hand.is_pair)):
        dealer, cards = dress_decision(rules, hand, Random(0))
        setup = CalculatorSetup(rules, tuple(cards), dealer[0], hand.hands, doubles=hand.doubles, free=hand.free)
        by_total = hand.is_pair and not place.section.endswith("pairs")
        questions.append(CalculatorQuestion(replace(setup, hole=dealer[1]) if hand.hole else setup, by_total))
    return next((each for each in questions if advising.advise(each.position).perfect is play), questions[0])


def _hands_for(rules: Rules, place: Square) -> list[Decision]:
    """Return a square's hands, counting pairs both where they are split and where they are played by their total."""
    tables = (replace(rules, max_hands=hands) for hands in (1, 2, 3))
    hands = dict.fromkeys(hand for table in tables for hand in hands_on(table, place))
    return list(hands)
