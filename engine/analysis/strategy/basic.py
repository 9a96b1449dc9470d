"""Basic strategy, derived from the solver for any rules.

A square's values are the average over the two-card hands that land on it, each weighted by its chance of having to be
played against that upcard from a fresh shoe. Pairs count towards a total only where no other two cards make it.
Under a Charlie rule, hitting and standing are averaged in the same way for each greater number of cards.
"""

from collections import defaultdict
from functools import lru_cache
from types import MappingProxyType

from engine.analysis.solver.edge import Opening, essentials, long_hands, openings
from engine.analysis.solver.position import action_values
from engine.analysis.strategy.chart import Cell, Chart, Square, square
from engine.game.actions import Action
from engine.game.cards import ACE, TEN, full_shoe
from engine.game.rules import Rules

_HARD_21 = (10, 6, 5)  # no two cards make it


def basic_strategy(rules: Rules) -> Chart:
    """Return the chart for these rules.

    >>> basic_strategy(Rules()).cells[Square("soft", 18, upcard=6)].code
    'Ds'
    """
    return _chart(essentials(rules))


@lru_cache(maxsize=32)
def _chart(rules: Rules) -> Chart:
    cells = {}
    totals: dict[Square, list[Opening]] = defaultdict(list)
    for opening in openings(rules, full_shoe(rules.decks)):
        totals[square(opening.decision, ())].append(opening)
        if opening.decision.is_pair:
            cells[square(opening.decision, {Action.SPLIT})] = Cell(opening.values)
    longer = _longer(rules)
    for place, hands in totals.items():
        values = _average([hand for hand in hands if not hand.decision.is_pair] or hands)
        cells[place] = Cell(values, {cards: _average(each) for cards, each in sorted(longer[place].items())})
    for upcard in range(ACE, TEN + 1):
        cells[Square("hard", 21, upcard)] = Cell({Action.STAND: action_values(rules, _HARD_21, upcard)["stand"]})
    return Chart(MappingProxyType(dict(sorted(cells.items()))), rules.charlie)


def _longer(rules: Rules) -> dict[Square, dict[int, list[Opening]]]:
    """Return the hands of three cards or more that are short of a Charlie, by square and by number of cards."""
    longer: dict[Square, dict[int, list[Opening]]] = defaultdict(lambda: defaultdict(list))
    if rules.charlie:
        for hand in long_hands(rules, full_shoe(rules.decks), rules.charlie - 1):
            longer[square(hand.decision, ())][len(hand.decision.cards)].append(hand)
    return longer


def _average(hands: list[Opening]) -> dict[Action, float]:
    chance = sum(hand.chance for hand in hands)
    actions = [action for action in hands[0].values if action != Action.SPLIT]
    return {action: sum(hand.chance * hand.values[action] for hand in hands) / chance for action in actions}
