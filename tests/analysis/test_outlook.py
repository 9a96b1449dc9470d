"""The lab's figures, from tallies small enough to work out on paper."""

import math
from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.outlook import PATH_ROUNDS, Outlook, bankroll_paths
from engine.analysis.simulator.plan import COUNTS, Plan, Step
from engine.analysis.simulator.tally import Tally
from engine.game import Rules
from engine.game.refusal import Refused
from engine.house.workers.lab import Setup

PLAN = Plan(rules=Rules(), bet=10_00, others=1, system=SYSTEMS["hi-lo"], ramp=(Step(2, 50_00),), sit_out_below=0)


def outlook(results, bankroll=500_00):
    """`results` maps a count to each round's cents. Every round is a shoe of its own."""
    by_count = np.zeros((len(COUNTS), 3))
    for count, nets in results.items():
        by_count[COUNTS.index(count)] = len(nets), sum(nets), sum(net**2 for net in nets)
    rounds, won, squares = by_count.sum(axis=0)
    return Outlook(PLAN, Tally(by_count, np.array([rounds, squares, won, rounds])), bankroll, pace=64)


def test_a_coin_that_wins_51_times_in_100():
    coin = outlook({0: [10_00] * 5100 + [-10_00] * 4900})
    assert (coin.advantage, coin.hourly) == pytest.approx((0.02, 12_80))
    assert (coin.margin, coin.hourly_deviation) == pytest.approx((19.6, 80_00), rel=0.001)
    assert coin.risk_of_ruin() == pytest.approx((49 / 51) ** 50, rel=0.001)  # the gambler's ruin, exactly
    assert coin.n0 == pytest.approx(2500, rel=0.001)
    assert coin.score == pytest.approx(100 * 0.02 * 200_00, rel=0.001)  # Kelly stakes 2% of $10,000


def test_a_losing_plan_is_ruined_and_has_no_n0():
    coin = outlook({0: [10_00] * 49 + [-10_00] * 51})
    assert (coin.risk_of_ruin(), coin.n0, coin.score) == (1, None, None)


def test_rounds_sat_out_take_time_and_no_money():
    mixed = outlook({-1: [0] * 5, 0: [10_00, -10_00, -10_00, -10_00], 3: [75_00]})
    assert (mixed.share_played, mixed.wagered, mixed.advantage) == pytest.approx((0.5, 9_00, 55 / 90))
    assert [each[:3] for each in mixed.by_count] == [(-1, 0.5, None), (0, 0.4, -0.5), (3, 0.1, 1.5)]
    assert mixed.by_count[1].margin == pytest.approx(1.96 * math.sqrt(0.75 / 4))


def test_a_plan_that_never_bets_risks_nothing():
    idle = outlook({-1: [0] * 5})
    assert (idle.advantage, idle.risk_of_ruin(), idle.n0) == (0, 0, None)


def test_a_path_that_goes_broke_between_two_points_stays_broke():
    nets = np.ones(2 * PATH_ROUNDS + 7, np.int32)
    nets[600:602] = -700, 5000
    broke, sound = bankroll_paths(nets, bankroll=100).tolist()
    assert broke == [100, 600] + [0] * 99
    assert sound == list(range(100, 50_101, 500))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"bankroll": 49_00}, r"\$49 cannot cover a bet of \$50"),
        ({"bankroll": 10**11 + 100}, r"at most \$1,000,000,000"),
        ({"pace": 0}, "from 10 to 1,000 rounds an hour"),
        ({"rounds": 10**9 + 1}, "to 1,000,000,000 rounds"),
    ],
)
def test_a_nonsensical_set_up_is_refused_with_the_reason(change, reason):
    with pytest.raises(Refused, match=reason):
        replace(Setup(PLAN, deviations=0, bankroll=50_00, pace=100, rounds=10**9), **change)
