"""The simulator's shuffle, statistics, repeatability and refusals."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from engine.analysis import simulate
from engine.analysis.counting.indices import deviations
from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.plan import COUNTS, Plan, Step, flat
from engine.analysis.simulator.rounds import ROUND
from engine.analysis.simulator.shuffling import new_shoe, next_word, reshuffle, shuffle_on
from engine.analysis.simulator.simulation import BATCH, Simulation
from engine.game import Rules
from engine.game.refusal import Refused
from engine.game.rules import PRESETS

SHOE, HI_LO = PRESETS["shoe"], SYSTEMS["hi-lo"]
COUNTER = Plan(rules=SHOE, bet=10_00, system=HI_LO, ramp=(Step(2, 40_00), Step(3, 80_00), Step(4, 120_00)))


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
    shoe, shuffled, refilled = new_shoe(book, 1, 0), Counter(), Counter()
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


def test_the_same_seed_gives_the_same_result_on_any_number_of_threads():
    results = {simulate(SHOE, rounds=5 * BATCH + 17, seed=3, threads=threads) for threads in (1, 2, 5)}
    assert len(results) == 1
    assert simulate(SHOE, rounds=5 * BATCH + 17, seed=4) not in results


def test_just_the_rounds_asked_for_are_played():
    assert [Simulation(COUNTER, rounds, 1).run(1).rounds for rounds in (1, BATCH, BATCH + 1)] == [1, BATCH, BATCH + 1]


@pytest.mark.parametrize(("preset", "edge"), [("classic", 0.00157), ("shoe", 0.00403)])
def test_shuffling_after_every_round_gives_the_exact_edge(preset, edge):
    result = simulate(replace(PRESETS[preset], penetration=0), rounds=2 * 10**7, threads=2)
    assert result.std_error == pytest.approx(1.16 / math.sqrt(2 * 10**7), rel=0.02)
    assert result.mean == pytest.approx(-edge, abs=3 * result.std_error + 0.00004)  # a chart gives up 0.003%


def test_the_error_counts_a_shoe_as_one_sample():
    """Four shoes of two like rounds say no more than four rounds do."""
    simulation, cut = Simulation(flat(SHOE), 8, 1), SHOE.terms.cut
    tally = simulation.tally(np.array([(net, dealt, 0) for net in (3, -1, 5, 1) for dealt in (5, cut)], ROUND))
    assert (tally.mean, tally.deviation) == (2, math.sqrt(5))
    assert tally.std_error == pytest.approx(np.std([3, -1, 5, 1], ddof=1) / 2)


def test_the_error_matches_the_scatter_between_batches():
    simulation = Simulation(COUNTER, 400 * BATCH, 1)
    tallies = []
    for batch in range(400):
        simulation.rounds = batch * BATCH + 10_000
        tallies.append(simulation.tally(simulation.play(batch)))
    scatter = np.std([tally.mean for tally in tallies], ddof=1)
    assert np.mean([tally.std_error for tally in tallies]) == pytest.approx(scatter, rel=0.11)  # three sigma


def test_one_shoe_has_no_error_to_state():
    assert simulate(Rules(), rounds=3).std_error == math.inf


def test_a_hi_lo_point_is_worth_half_a_percent_and_deviations_add_to_that():
    plain, deviating = (
        Simulation(replace(COUNTER, deviations=listed), 3 * 10**7, 1).run(2) for listed in ((), deviations(SHOE, HI_LO))
    )
    counts = range(-4, 6)
    rounds, won, _ = plain.by_count[[COUNTS.index(count) for count in counts]].T
    slope, _ = np.polyfit(counts, won / rounds / [COUNTER.bet_at(count) for count in counts], 1, w=np.sqrt(rounds))
    assert slope == pytest.approx(0.005, abs=0.0005)
    assert deviating.mean - plain.mean > 3 * math.hypot(plain.std_error, deviating.std_error)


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
        ({"ramp": (Step(2, 600_00),)}, r"a bet of \$600. The maximum bet is \$500"),
        ({"ramp": (Step(2, 20_50),)}, "whole dollars"),
        ({"ramp": (Step(3, 20_00), Step(2, 40_00))}, r"must rise, but \+2 follows \+3"),
        ({"ramp": (Step(2, 20_00), Step(2, 40_00))}, r"must rise, but \+2 follows \+2"),
        ({"ramp": (Step(2, 40_00), Step(3, 20_00))}, r"falls from \$40 to \$20 at \+3"),
        ({"ramp": (Step(41, 40_00),)}, r"from −40 to \+40"),
        ({"ramp": tuple(Step(count, 10_00) for count in range(9))}, "at most 8 steps"),
        ({"system": None}, "need a counting system"),
        ({"others": 7}, "0 to 6 other players"),
        ({"sit_out_below": 0}, "the only player sits out"),
    ],
)
def test_a_nonsensical_plan_is_refused_with_the_reason(change, reason):
    with pytest.raises(Refused, match=reason):
        replace(COUNTER, **change)
