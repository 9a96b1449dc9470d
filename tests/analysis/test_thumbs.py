"""Rules of thumb: few, true, and nearly as good as the chart."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from engine.analysis import chart, house_edge
from engine.analysis.strategy.basic import rules_of_thumb
from engine.analysis.strategy.thumbs import Thumbs
from engine.game import Rules
from engine.game.rules import PRESETS
from ui.words.thumbs import saying

BLACKJACK = [name for name, rules in PRESETS.items() if rules.game == "blackjack"]


@pytest.mark.parametrize("name", BLACKJACK)
def test_twelve_rules_or_fewer_come_within_fifteen_cents_in_a_hundred_dollars_of_the_chart(name):
    rules = PRESETS[name]
    thumbs = rules_of_thumb(rules)
    assert len(thumbs.learned) <= 12
    assert house_edge(rules, thumbs) - house_edge(rules, chart(rules)) <= 0.0015


@pytest.mark.parametrize("name", BLACKJACK)
def test_no_rule_says_what_the_chart_does_not(name):
    cells = chart(PRESETS[name]).cells
    for thumb in rules_of_thumb(PRESETS[name]).learned:
        codes = {"stand": {"S"}, "hit": {"H", "Dh"}, "double": {"Dh", "Ds"}, "split": {"P"}, "surrender": {"Rh", "Rs"}}
        assert {cells[place].code for place in thumb.squares} <= codes[thumb.action], saying(thumb)


def test_with_no_rule_a_learner_copies_the_dealer():
    fixed = json.loads((Path(__file__).parents[1] / "reference" / "games.json").read_text())["fixed_play"]
    (expected,) = (each["house_edge"] for each in fixed if (each["rules"], each["stand_on"]) == ({"decks": 6}, 17))
    assert house_edge(Rules(), Thumbs()) == pytest.approx(expected, abs=1e-9)


def test_the_most_valuable_come_first_to_within_a_cent():
    thumbs = rules_of_thumb(Rules())
    assert [saying(thumb) for thumb in thumbs.learned[:3]] == [
        "Stand on 13 to 16 against 2 to 6",
        "Double 10 and 11 against 2 to 9",
        "Always split aces and 8s",
    ]
    costs = [house_edge(Rules(), thumbs.first(count)) for count in range(len(thumbs.learned) + 1)]
    gains = [before - after for before, after in pairwise(costs)]
    assert min(gains) > 0
    assert all(later < earlier + 0.0001 for earlier, later in pairwise(gains))
