"""Grading one player's part in a round: its price, and each choice in it. This needs the solver."""

from typing import get_args

from engine.analysis.coach.advice import Standard
from engine.analysis.coach.advising import advise
from engine.analysis.strategy.chart import square
from engine.game.money import Cents
from engine.house.history import pricing
from engine.house.history.rounds import Round
from engine.house.history.summary import Mistake, Summary


def graded(round_: Round, summary: Summary) -> tuple[Summary, list[Mistake]]:
    """Return the summary with its prices and grades, and its mistakes by each standard.

    The main bets are priced as the chart would play them from the cards that were left. Each choice then adds what it
    was worth more than the chart's, or takes off what it was worth less, so the price is that of the play as it was.
    """
    start = round_.steps[0].table
    expected = pricing.chart_value(start.rules, start.unseen) * summary.bet
    mistakes: list[Mistake] = []
    for move in round_.moves(summary.player):
        position, advice = move.position, advise(move.position)
        expected += (advice.values[move.action] - advice.values[advice.basic]) * position.bet
        for standard in get_args(Standard):
            if (grade := advice.grade(move.action, standard)).better:
                key = summary.player, standard, summary.at, summary.table_id, summary.seq, move.seq
                place = None if position.insurance else square(position.decision, position.offered)
                section, row, upcard = place or (None, None, None)
                off_chart = move.action is not advice.basic
                mistakes.append(Mistake(*key, summary.scope, summary.game, section, row, upcard, grade.cost, off_chart))
    sides = [
        (side.stake, *pricing.side_odds(start.rules, side.bet, start.unseen_cards))
        for spot in start.spots_of(summary.player)
        for side in spot.sides
    ]
    basic, perfect = _costs(mistakes, "basic"), _costs(mistakes, "perfect")
    return summary._replace(
        expected=expected,
        side_expected=sum(stake * mean for stake, mean, _ in sides),
        side_variance=sum(stake**2 * variance for stake, _, variance in sides),
        blackjack_chance=pricing.blackjack_chance(start.unseen),
        bust_chance=pricing.bust_chance(round_),
        basic_mistakes=len(basic),
        basic_cost=sum(basic),
        perfect_mistakes=len(perfect),
        perfect_cost=sum(perfect),
    ), mistakes


def _costs(mistakes: list[Mistake], standard: Standard) -> list[Cents]:
    return [mistake.cost for mistake in mistakes if mistake.standard == standard]
