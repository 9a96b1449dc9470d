"""The hand calculator's sums. Importing this module needs no numba, but calling its functions loads the solver."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from engine.analysis.coach.advice import Advice, Position
from engine.analysis.coach.reasons import Odds
from engine.analysis.strategy.calculator import Setup
from engine.analysis.strategy.chart import Chart, Square
from engine.analysis.strategy.examples import dress, hands_on
from engine.game.actions import Action
from engine.game.refusal import Refused
from engine.game.rules import Rules, dealer_peeks, offers_even_money, offers_insurance


@dataclass(frozen=True, slots=True)
class Question:
    setup: Setup
    by_total: bool = False  # the hand is a pair that is played by its total, as if it could not be split

    @property
    def position(self) -> Position:
        position = self.setup.position
        return replace(position, offered=position.offered - {Action.SPLIT}) if self.by_total else position


@dataclass(frozen=True, slots=True)
class Answer:
    question: Question
    advice: Advice
    odds: Odds
    if_standing: Mapping[str, str]  # "win", "push" or "lose", for each way that the dealer may finish
    peeked: bool  # the values take it that the dealer has no blackjack
    insurance: float | None  # what taking the offer under an ace gains, where there is one
    even_money: bool  # that offer is even money


def work_out(question: Question) -> Answer:
    """Return the answer to a question, or raise `Refused` to name what makes its position impossible."""
    from engine.analysis import action_values, insurance_value
    from engine.analysis.coach import sums

    setup, position = question.setup, question.position
    rules, hand = setup.rules, setup.decision
    try:
        action_values(rules, hand.cards, hand.upcard, setup.unseen, hands=hand.hands)
    except ValueError as error:
        raise Refused(f"{error}.") from error
    odds, insurance = sums.odds(position), None
    if offers_insurance(rules.terms, hand.upcard) and len(hand.cards) == 2 and not hand.from_split:
        insurance = insurance_value(rules, hand.cards, setup.unseen)
    finishes = [finish for finish, chance in odds.dealer.items() if chance or finish != "blackjack"]
    return Answer(
        question,
        sums.advise(position),
        odds,
        if_standing={finish: setup.if_standing(finish) for finish in finishes},
        peeked=dealer_peeks(rules.terms, hand.upcard),
        insurance=insurance,
        even_money=offers_even_money(rules.terms, hand.total == 21),
    )


def illustrate(rules: Rules, chart: Chart, place: Square) -> Question:
    """Return a hand of a square whose best play is the square's.

    A square is an average, so some of its hands disagree with it: 12 against a 4 stands, but 10,2 hits.
    """
    from engine.analysis.coach import sums

    play = chart.cells[place].printed[0]
    hands = hands_on(Rules(max_hands=2 if place.section == "pairs" else 1), place)
    questions = []
    for hand in sorted(hands, key=lambda hand: (len(hand.cards), hand.is_pair)):
        upcard, *cards = dress([hand.upcard, *hand.cards], Random(0))
        questions.append(Question(Setup(rules, tuple(cards), upcard), hand.is_pair and place.section != "pairs"))
    return next((each for each in questions if sums.advise(each.position).perfect is play), questions[0])
