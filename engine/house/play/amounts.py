"""The amounts that people bet: a table's chips, and the stops on its slider."""

from engine.game.money import DOLLAR, Cents
from engine.game.rules import Rules
from engine.game.side_bets import side_bets_of

DENOMINATIONS = (1, 5, 25, 100, 500, 1_000, 5_000, 25_000, 100_000, 500_000)  # in dollars
RACK_SIZE = 7  # as many as fit across a small phone

_ROUND_FIGURES = (
    1,
    2,
    3,
    4,
    5,
    *(step * 10**power for power in range(6) for step in (10, 15, 20, 25, 30, 40, 50, 60, 75)),
)


def rack(rules: Rules) -> tuple[int, ...]:
    """Return a table's chips in dollars, starting one below the largest that makes up its smallest bet.

    >>> rack(Rules()), rack(Rules(min_bet=100, max_bet=10_000)), rack(Rules(min_bet=1, max_bet=30))
    ((1, 5, 25, 100, 500), (25, 100, 500, 1000, 5000), (1, 5, 25))
    >>> rack(Rules(max_bet=100_000))
    (1, 5, 25, 100, 500, 1000, 5000)
    """
    smallest_bet = 1 if side_bets_of(rules) else rules.min_bet
    fitting = max(place for place, chip in enumerate(DENOMINATIONS) if smallest_bet % chip == 0)
    return tuple(chip for chip in DENOMINATIONS[max(0, fitting - 1) :] if chip <= rules.max_bet)[:RACK_SIZE]


def stops(least: Cents, most: Cents) -> tuple[Cents, ...]:
    """Return the two ends and the round figures between them, which lie closer together at the low end.

    >>> [stop // 100 for stop in stops(5_00, 130_00)]
    [5, 10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 130]
    """
    between = (figure * DOLLAR for figure in _ROUND_FIGURES if least < figure * DOLLAR < most)
    return (least, *between, most) if most > least else (least,)
