"""A player who knows Classic's published chart and the Hi-Lo values, and reads only the screen."""

import json
from pathlib import Path

_CHARTS = json.loads((Path(__file__).parents[1] / "reference/basic_strategy.json").read_text())["charts"]
_LIKE_CLASSIC = {"decks": 6, "dealer_hits_soft_17": False, "double_after_split": True, "surrender": "none"}
CHART = next(chart for chart in _CHARTS if _LIKE_CLASSIC.items() <= chart["rules"].items())
UPCARDS = (*range(2, 11), 1)
_PLAYS = {"H": "hit", "S": "stand", "D": "double", "P": "split"}


def points(name):
    rank = name.split()[0]
    return 1 if rank == "Ace" else int(rank) if rank.isdigit() else 10


def hi_lo(names):
    return sum(1 if 2 <= card <= 6 else -1 if card in (1, 10) else 0 for card in map(points, names))


def number(text):
    return float(text.replace("−", "-").replace("½", ".5"))


def by_the_chart(tab):
    cards, upcard = [*map(points, tab.cards()[0])], points(tab.cards("dealer")[0][0])
    if len(cards) == 2 and cards[0] == cards[1]:
        row = CHART["pairs"][str(cards[0])]
    elif 1 in cards and sum(cards) <= 11:
        row = CHART["soft"][str(sum(cards) + 10)]
    else:
        row = CHART["hard"][str(sum(cards))]
    code = row.split()[UPCARDS.index(upcard)]
    return _PLAYS[code[0] if len(cards) == 2 else code[-1].upper()]
