"""The exact edge of a side bet, found by counting every deal that wins. This module needs no numba."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import combinations_with_replacement, permutations
from math import perm

from engine.game.arguments import checked_rules, checked_side_bet
from engine.game.cards import PACK, Card
from engine.game.rules import Rules
from engine.game.side_bets import SIDE_BET_NAMES, Line, SideBet, best_line, side_bets_of, side_profit


def side_bet_edge(rules: Rules, bet: str) -> float:
    """Return the share of a side bet, "pairs", "21+3" or "match", that the house expects to keep from a fresh shoe.

    A bet that these rules do not offer raises ValueError.

    >>> f"{side_bet_edge(Rules(perfect_pairs=True), 'pairs'):.2%}"
    '6.11%'
    """
    if checked_side_bet(bet) not in side_bets_of(checked_rules(rules)):
        raise ValueError(f"These rules do not offer {SIDE_BET_NAMES[SideBet(bet)]}")
    return side_edge(rules, SideBet(bet), dict.fromkeys(rules.pack, rules.decks))


def side_edge(rules: Rules, bet: SideBet, unseen: Mapping[Card, int]) -> float:
    """Return the house's share of a side bet whose cards all come from `unseen`, of which there are three or more."""
    chances = line_chances(bet, unseen)
    won = sum(chance * side_profit(rules, bet, 1, line) for line, chance in chances.items())
    return -won - (1 - sum(chances.values())) * side_profit(rules, bet, 1, None)


def line_chances(bet: SideBet, unseen: Mapping[Card, int]) -> dict[Line, float]:
    """Return the chance of each line being the best that a deal from `unseen` makes."""
    left = [unseen.get(card, 0) for card in PACK]
    if bet is SideBet.PAIRS:
        return {
            line: sum(orders * left[a] * (left[b] - (b == a)) for orders, a, b in deals) / perm(sum(left), 2)
            for line, deals in _winning_deals(bet, 2).items()
        }
    return {
        line: sum(
            orders * left[a] * (left[b] - (b == a)) * (left[c] - (c == a) - (c == b)) for orders, a, b, c in deals
        )
        / perm(sum(left), 3)
        for line, deals in _winning_deals(bet, 3).items()
    }


@cache
def _winning_deals(bet: SideBet, size: int) -> dict[Line, list[tuple[int, ...]]]:
    """List each set of `size` cards that wins, by its line: its number of orders, then its cards' places in `PACK`."""
    deals = defaultdict(list)
    for places in combinations_with_replacement(range(len(PACK)), size):
        cards = [PACK[place] for place in places]
        if best_line(bet, cards[0], cards[1], cards[-1]) or best_line(bet, cards[-1], cards[1], cards[0]):
            lines = Counter(best_line(bet, order[0], order[1], order[-1]) for order in set(permutations(cards)))
            for line in filter(None, lines):
                deals[line].append((lines[line], *places))
    return dict(deals)
