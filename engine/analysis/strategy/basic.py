"""Basic strategy, derived from the solver for any rules.

A square's values are the average over the hands with the fewest cards that land on it, each weighted by its chance of
having to be played against that dealer from a fresh shoe. Pairs count towards a total only where no other two cards
make it. Where a hand's length can win it something, the values are averaged in the same way for each greater length.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from types import MappingProxyType

from engine.analysis.solver.edge import ValuedHand, essentials, hands_of, openings
from engine.analysis.solver.hand_rules import HandOrigin
from engine.analysis.solver.values import solve
from engine.analysis.strategy.chart import Cell, Chart, Square, columns_of, dealer_cards, rows_of, square, squares_of
from engine.analysis.strategy.examples import bonus_hands, off_the_top
from engine.analysis.strategy.thumbs import Thumbs, derive_thumbs
from engine.game.actions import Action, Decision
from engine.game.arguments import checked_rules
from engine.game.rules import Rules, longest_told_apart

_HARD_21 = (10, 6, 5)  # no two cards make it


def chart(rules: Rules) -> Chart:
    """Return basic strategy for these rules, as a strategy that declines insurance.

    It prints as a table, and `to_dict()` gives it as plain data.

    >>> chart(Rules())("K 6", 10, ["hit", "stand"])
    'hit'
    """
    return basic_strategy(checked_rules(rules))


def basic_strategy(rules: Rules) -> Chart:
    """Return the chart for these rules.

    >>> basic_strategy(Rules()).cells[Square("soft", 18, upcard=6)].code
    'Ds'
    """
    return _chart(essentials(rules))


def rules_of_thumb(rules: Rules) -> Thumbs:
    """Return the rules of thumb for a table of blackjack."""
    return _thumbs(essentials(rules))


@lru_cache(maxsize=32)
def _thumbs(rules: Rules) -> Thumbs:
    return derive_thumbs(rules, _chart(rules))


@lru_cache(maxsize=32)
def _chart(rules: Rules) -> Chart:
    cells, sections = _dealt(rules), rows_of(rules)
    if "free-hard" in sections:
        cells |= _totals(hands_of(rules, HandOrigin(from_split=True, free=True), range(2, 3)))
    if "doubled-hard" in sections:
        doubled = _totals(hands_of(rules, HandOrigin(doubles=1), range(3, 4)))
        cells |= {place: replace(cell, doubled=True) for place, cell in doubled.items()}
    for column in columns_of(rules):
        dealer = dealer_cards(column)
        cells[Square("hard", 21, column)] = Cell(_fresh(rules, Decision.against(dealer, _HARD_21)))
        for card in sections.get("free-pairs", ()):
            pair = Decision.against(dealer, (card, card), hands=2, free=True)
            cells[Square("free-pairs", card, column)] = Cell(_fresh(rules, pair))
        for hand in bonus_hands(rules, dealer):
            assert hand.draws_to
            place = square(hand, {Action.SPLIT} if hand.is_pair else ())
            cells[place] = replace(cells[place], bonus={**cells[place].bonus, hand.draws_to: _fresh(rules, hand)})
    return Chart(MappingProxyType(dict(sorted(cells.items()))), rules.charlie, tuple(squares_of(rules)))


def _dealt(rules: Rules) -> dict[Square, Cell]:
    """Return the cells of hands that hold just the player's first bet."""
    dealt = [opening for opening in openings(rules, rules.full_shoe) if opening.chance]
    cells, pairs = _totals(dealt), defaultdict(list)
    for opening in dealt:
        if opening.decision.is_pair:
            pairs[square(opening.decision, {Action.SPLIT})].append(opening)
    longer: dict[Square, dict[int, list[ValuedHand]]] = defaultdict(lambda: defaultdict(list))
    if sizes := range(3, longest_told_apart(rules.terms)):
        for hand in hands_of(rules, HandOrigin(), sizes):
            longer[square(hand.decision, ())][len(hand.decision.cards)].append(hand)
    for place, hands in longer.items():
        cells[place] = replace(cells[place], longer={cards: _average(hands[cards]) for cards in sorted(hands)})
    return cells | {place: Cell(_average(hands)) for place, hands in pairs.items()}


def _totals(hands: Iterable[ValuedHand]) -> dict[Square, Cell]:
    """Return a cell for each total that these hands make, leaving out the choice to split."""
    squares: dict[Square, list[ValuedHand]] = defaultdict(list)
    for hand in hands:
        squares[square(hand.decision, ())].append(hand)
    cells = {}
    for place, found in squares.items():
        values = _average([hand for hand in found if not hand.decision.is_pair] or found)
        cells[place] = Cell({action: value for action, value in values.items() if action is not Action.SPLIT})
    return cells


def _average(hands: list[ValuedHand]) -> dict[Action, float]:
    chance = sum(hand.chance for hand in hands)
    return {action: sum(hand.chance * hand.values[action] for hand in hands) / chance for action in hands[0].values}


def _fresh(rules: Rules, hand: Decision) -> dict[Action, float]:
    position = off_the_top(rules, hand)
    return solve(rules, hand, position.unseen, position.suited)
