"""The simulator's shuffle, statistics, repeatability and refusals."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from engine.analysis import simulate
from engine.analysis.counting.indices import deviations
from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.outlook import Outlook
from engine.analysis.simulator.plan import COUNTS, Plan, RampStep, flat
from engine.analysis.simulator.rounds import play
from engine.analysis.simulator.shuffling import new_shoes, next_word, reshuffle, shuffle_on
from engine.analysis.simulator.simulation import BATCH, Simulation, tally_of
from engine.game import Rules
from engine.game.refusal import Refused
from engine.game.rules import PRESETS

SHOE, HI_LO = PRESETS["shoe"], SYSTEMS["hi-lo"]
COUNTER = Plan(rules=SHOE, bet=10_00, system=HI_LO, ramp=(RampStep(2, 40_00), RampStep(3, 80_00), RampStep(4, 120_00)))


def test_the_generator_is_numpys_sfc64():
    theirs = np.random.SFC64(7)
    state, words = theirs.state["state"]["state"], []
    for _ in range(100):
        word, *state = next_word(*map(np.uint64, state))
        words.append(word)
    assert words == theirs.random_raw(100).tolist()


def test_every_order_of_a_shoe_and_of_its_discards_is_equally_likely():
    """Five cards take two random words, and end on a part-used one."""
    book = Simulation(flat(SHOE), 1, 1).book
    book["size"] = 5
    shoe, shuffled, refilled = new_shoes(book, 1, [0])[0], Counter(), Counter()
    for _ in range(12_000):
        cards = shoe["cards"]
        cards[:5] = 1, 2, 3, 4, 5
        reshuffle(book, shoe)
        shuffled[cards[:5].tobytes()] += 1
        cards[:5] = 1, 2, 3, 4, 5
        shuffle_on(book, shoe, 5)
        refilled[cards[5:10].tobytes()] += 1
    for orders in (shuffled, refilled):
        assert len(orders) == 120
        assert sum((count - 100) ** 2 / 100 for count in orders.values()) < 172.4  # chi-squared: 1 in 1,000


def test_a_random_word_that_would_favour_some_picks_is_thrown_away():
    book = Simulation(COUNTER, 1, 1).book
    with_it, without = new_shoes(book, 1, [0, 0])
    with_it["random"] = 0, 0, 12345, 0  # whose first word is 0, one of the few to spare
    without["random"] = next_word(*with_it["random"])[1:]
    reshuffle(book, with_it)
    reshuffle(book, without)
    assert with_it.tobytes() == without.tobytes()


def test_the_same_seed_gives_the_same_result_on_any_number_of_threads():
    results = {simulate(SHOE, rounds=9 * BATCH + 17, seed=3, threads=threads) for threads in (1, 2, 5)}
    assert len(results) == 1
    assert simulate(SHOE, rounds=9 * BATCH + 17, seed=4) not in results


def test_just_the_rounds_asked_for_are_played():
    assert [Simulation(COUNTER, rounds, 1).run(1).rounds for rounds in (1, BATCH, BATCH + 1)] == [1, BATCH, BATCH + 1]


@pytest.mark.parametrize(("preset", "edge"), [("classic", 0.00157), ("shoe", 0.00403)])
def test_shuffling_after_every_round_gives_the_exact_edge(preset, edge):
    result = simulate(replace(PRESETS[preset], penetration=0), rounds=2 * 10**7, threads=2)
    assert result.std_error == pytest.approx(1.16 / math.sqrt(2 * 10**7), rel=0.02)
    assert result.mean == pytest.approx(-edge, abs=3 * result.std_error + 0.00004)  # a chart gives up 0.003%


def test_the_error_counts_a_shoe_as_one_sample():
    """Four shoes of two like rounds say no more than four rounds do."""
    shoes = new_shoes(Simulation(flat(SHOE), 8, 1).book, 1, range(4))
    for shoe, won in zip(shoes, (300, -100, 500, 100), strict=True):
        shoe["won"], shoe["length"], shoe["by_count"][0] = 2 * won, 2, (2, 2 * won, 2 * won**2)
    tally = tally_of(shoes)
    assert tally.mean == 2
    assert tally.std_error == pytest.approx(np.std([3, -1, 5, 1], ddof=1) / 2)


def test_the_errors_match_the_scatter_between_runs():
    book, tallies = Simulation(COUNTER, 1, 1).book, []
    for batch in range(400):
        shoes = new_shoes(book, 1, [batch])
        play(book, shoes, 10_000)
        tallies.append(tally_of(shoes))
    scatter = np.std([tally.mean for tally in tallies], ddof=1)
    assert np.mean([tally.std_error for tally in tallies]) == pytest.approx(scatter, rel=0.11)  # three sigma
    ramped = [Outlook(COUNTER, tally) for tally in tallies]
    scatter = np.std([outlook.walk.mean for outlook in ramped], ddof=1)
    assert np.mean([outlook.margin / 1.96 for outlook in ramped]) == pytest.approx(scatter, rel=0.11)


def test_a_seed_gives_what_it_gave_in_the_first_release():
    result = simulate(SHOE, rounds=2_100_000)
    assert (result.mean, result.std_error) == pytest.approx((-0.0033285714285714286, 0.000794673923192317), abs=1e-12)


def test_hands_on_several_spots_rise_and_fall_together():
    """One hand's variance is about 1.30, and the covariance of two about 0.48."""
    for spots in (1, 2, 3):
        plan = replace(flat(SHOE), spots=spots)
        variance = (Outlook(plan, Simulation(plan, 10**6, 1).run(1)).walk.deviation / plan.bet) ** 2
        assert variance == pytest.approx(spots * 1.30 + spots * (spots - 1) * 0.48, rel=0.03)


def test_one_shoe_has_no_error_to_state():
    assert simulate(Rules(), rounds=3).std_error == math.inf


def test_a_hi_lo_point_is_worth_half_a_percent_and_deviations_add_to_that():
    plain, deviating = (
        Simulation(replace(COUNTER, deviations=listed), 3 * 10**7, 1).run(2) for listed in ((), deviations(SHOE, HI_LO))
    )
    counts = range(-4, 6)
    rounds, won, _ = plain.by_count[[COUNTS.index(count) for count in counts]].T
    slope, _ = np.polyfit(counts, won / rounds / 100, 1, w=np.sqrt(rounds))
    assert slope == pytest.approx(0.005, abs=0.0005)
    plain, deviating = Outlook(COUNTER, plain), Outlook(COUNTER, deviating)
    assert deviating.walk.mean - plain.walk.mean > 3 * math.hypot(plain.margin, deviating.margin) / 1.96


def test_whole_numbers_may_come_in_any_type():
    assert simulate(Rules(), rounds=1e4, seed=np.int64(2), threads=2.0) == simulate(Rules(), rounds=10_000, seed=2)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("rounds", value) for value in (0, -1, 10**11 + 1, 1.5, math.nan, math.inf, "100", None, True)],
        *[("seed", value) for value in (-1, 2**128, None)],
        *[("threads", value) for value in (0, 257)],
    ],
)
def test_a_bad_argument_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=f"^{name} must be a whole number from"):
        simulate(Rules(), **{name: value})


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"bet": 1_00}, r"a bet of \$1. The minimum bet is \$5"),
        ({"ramp": (RampStep(2, 600_00),)}, r"a bet of \$600. The maximum bet is \$500"),
        ({"ramp": (RampStep(2, 20_50),)}, "whole dollars"),
        ({"ramp": (RampStep(3, 20_00), RampStep(2, 40_00))}, r"must rise, but \+2 follows \+3"),
        ({"ramp": (RampStep(2, 20_00), RampStep(2, 40_00))}, r"must rise, but \+2 follows \+2"),
        ({"ramp": (RampStep(2, 40_00), RampStep(3, 20_00))}, r"falls from \$40 to \$20 at \+3"),
        ({"ramp": (RampStep(41, 40_00),)}, r"from −40 to \+40"),
        ({"ramp": tuple(RampStep(count, 10_00) for count in range(9))}, "at most 8 steps"),
        ({"system": None}, "need a counting system"),
        ({"others": 7}, "0 to 6 other players"),
        ({"sit_out_below": 0}, "the only player sits out"),
        ({"ramp": (RampStep(2, 50_00), RampStep(3, 20_00, 2))}, r"falls from \$50 to 2 × \$20 at \+3"),
        ({"ramp": (RampStep(2, 50_00, 4),)}, "from 1 to 3 spots"),
        ({"spots": 2, "others": 6, "ramp": ()}, "too few for 6 others and 2 of yours"),
        ({"leave_below": 1}, "A fresh shoe counts 0, so you would leave it at once"),
        ({"system": SYSTEMS["ko"], "leave_below": -4}, "A fresh shoe counts −20"),
        ({"pace": 0}, "from 10 to 1,000 rounds an hour"),
    ],
)
def test_a_nonsensical_plan_is_refused_with_the_reason(change, reason):
    with pytest.raises(Refused, match=reason):
        replace(COUNTER, **change)
