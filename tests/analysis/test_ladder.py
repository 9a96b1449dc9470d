"""The ladder's questions, against answers worked out here from the cards on show."""

import math
import re
from fractions import Fraction
from random import Random

import pytest

from engine.analysis.counting import ladder
from engine.analysis.counting.indices import deviations
from engine.analysis.counting.method import DeckEstimate
from engine.analysis.counting.systems import SYSTEMS, Rounding
from engine.analysis.strategy.basic import basic_strategy
from engine.game import Rules
from engine.game.rules import PRESETS
from ui.words.ladder import asked, why

# Ace to king.
TAGS = {
    "hi-lo": (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1),
    "ko": (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1, -1, -1, -1),
    "omega-2": (0, 1, 1, 2, 2, 2, 1, 0, -1, -2, -2, -2, -2),
    "halves": (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1, -1, -1, -1),
}
ROUNDED = {
    Rounding.FLOOR: math.floor,
    Rounding.TRUNCATE: math.trunc,
    Rounding.ROUND: lambda exact: math.trunc(exact + Fraction(1 if exact > 0 else -1, 2)),
}


def number(text):
    return float(text.replace("−", "-").replace("½", ".5").replace("¼", ".25").replace("¾", ".75"))


def syllabus(rules, system="hi-lo"):
    plain = ladder.Syllabus(rules, SYSTEMS[system], Rounding.FLOOR, basic_strategy(rules))
    return ladder.teaching(plain, deviations(rules, SYSTEMS[system]))


def bare(system="hi-lo", decks=6, rounding=Rounding.FLOOR, **more):
    return ladder.Syllabus(Rules(decks=decks), SYSTEMS[system], rounding, **more)


def count(system, table):
    cards = [*table.dealer.cards, *(card for spot in table.spots for card in spot.hands[0].cards)]
    return sum(TAGS[system]["A23456789TJQK".index(card[0])] for card in cards)


@pytest.mark.parametrize("system", TAGS)
def test_card_values(system):
    questions = list(ladder.card_values(Rules(), SYSTEMS[system], Random(1)))
    assert len(questions) == 26
    for question in questions:
        assert number(question.answer) == count(system, question.tables[0])
        assert question.answer in question.options


@pytest.mark.parametrize(("system", "start"), [("hi-lo", 0), ("ko", -20), ("omega-2", 0), ("halves", 0)])
def test_the_running_count_is_that_of_every_card_shown(system, start):
    for seed in range(10):
        running = start
        for question in ladder.running_counts(bare(system), Random(seed)):
            *_, finished, cleared = question.tables
            running += count(system, finished)
            assert number(question.answer) == running
            assert finished.hole is None and finished.dealer.total >= 17
            assert not cleared.dealer.cards and not any(spot.hands[0].cards for spot in cleared.spots)


def test_the_tray_has_one_nearest_option_and_it_is_not_always_in_one_place():
    questions = [question for seed in range(5) for question in ladder.trays(bare(), Random(seed))]
    for question in questions:
        left = 6 - question.tray / 52
        assert [option for option in question.options if abs(number(option) - left) < 0.25] == [question.answer]
        assert all(0 < number(option) <= 6 for option in question.options)
    assert {question.options.index(question.answer) for question in questions} == set(range(5))


@pytest.mark.parametrize("rounding", Rounding)
def test_true_counts_follow_the_rounding_and_zero_has_no_sign(rounding):
    answers = set()
    for seed in range(10):
        for question in ladder.true_counts(bare(rounding=rounding), Random(seed)):
            assert number(question.answer) == ROUNDED[rounding](
                Fraction(question.about.running * 52, 312 - question.tray)
            )
            answers.add(question.answer)
    assert answers & {"0", "−0", "+0"} == {"0"}


@pytest.mark.parametrize(
    ("decks", "estimate", "step"), [(1, "whole", 0.25), (2, "exact", 0.25), (8, "exact", 0.5), (4, "whole", 1)]
)
def test_the_tray_holds_the_plans_decks(decks, estimate, step):
    for question in ladder.trays(bare(decks=decks, deck_estimate=DeckEstimate(estimate)), Random(1)):
        left = decks - question.tray / 52
        assert [option for option in question.options if abs(number(option) - left) < step / 2] == [question.answer]
        assert all(0 < number(option) <= decks and number(option) % step == 0 for option in question.options)


@pytest.mark.parametrize("decks", [1, 2])
def test_a_side_count_is_kept_beside_the_running_count_and_through_a_shuffle(decks):
    shuffles = 0
    for seed in range(10):
        running = aces = 0
        questions = list(ladder.running_counts(bare("omega-2", decks, ace_side_count=True), Random(seed)))
        for question in questions:
            dealt = question.tables[-2]
            hands = [dealt.dealer, *(spot.hands[0] for spot in dealt.spots)]
            running, aces = running + count("omega-2", dealt), aces + sum(c[0] == "A" for h in hands for c in h.cards)
            assert number(question.answer) == (aces if "aces" in asked(question) else running)
            if "fresh shoe" in why(question):
                running, aces, shuffles = 0, 0, shuffles + 1
        assert sum("aces" in asked(question) for question in questions) == 3
    assert shuffles >= 10


def test_the_count_to_bet_by_takes_in_the_aces():
    questions = list(ladder.true_counts(bare("omega-2", 2, ace_side_count=True), Random(1)))
    assert sum(question.about.aces is not None for question in questions) == 6
    for question in questions:
        left = 104 - question.tray
        extra = 0 if question.about.aces is None else 8 - question.about.aces - Fraction(left, 13)
        assert number(question.answer) == math.floor((question.about.running + 2 * extra) * Fraction(52, left))


def test_deviations_are_asked_on_both_sides_of_the_published_index():
    rules, published = PRESETS["shoe"], {"Insurance": 3, "16 against 10": 0, "12 against 3": 2}
    taught, seen = syllabus(rules), set()
    for seed in range(8):
        for question in ladder.deviation_plays(taught, Random(seed)):
            assert question.answer in question.offered
            if (name := why(question).split(":")[0]) in published:
                high = number(asked(question).split()[-1]) >= published[name]
                assert question.answer in (("insure", "stand") if high else ("decline", "hit"))
                seen.add((name, high))
    assert len(seen) == 6


def test_stand_or_hit_is_never_asked_of_a_hand_that_should_surrender():
    rules = PRESETS["strip"]
    taught = syllabus(rules)
    questions = [question for seed in range(8) for question in ladder.deviation_plays(taught, Random(seed))]
    sixteens = [question for question in questions if why(question).startswith("16 against 10:")]
    stands = [question for question in sixteens if question.answer == "stand"]
    assert stands and all(question.offered == {"hit", "stand"} for question in stands)
    assert all(re.match("16 against 10: Surrender.* If you can’t surrender: stand", why(each)) for each in sixteens)


def test_an_unbalanced_system_is_asked_its_deviations_at_running_counts():
    questions = list(ladder.deviation_plays(syllabus(Rules(), "ko"), Random(1)))
    assert all(asked(question).startswith("Running count") for question in questions)
    assert ladder.rung_after("tray", SYSTEMS["ko"]) == "deviations"
