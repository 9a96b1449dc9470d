"""The lab's figures, from tallies small enough to work out on paper."""

import math
from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.systems import SYSTEMS, Rounding
from engine.analysis.simulator.outlook import Outlook, differences
from engine.analysis.simulator.plan import COUNTS, Plan, RampStep
from engine.analysis.simulator.risk import BankrollWalk
from engine.analysis.simulator.tally import Tally
from engine.game import Rules
from engine.game.actions import Action
from ui.words.lab.results import counts_of

PLAN = Plan(
    rules=Rules(),
    bet=10_00,
    others=1,
    system=SYSTEMS["hi-lo"],
    ramp=(RampStep(2, 50_00),),
    sit_out_below=0,
    bankroll=500_00,
    pace=64,
)


def outlook(results, plan=PLAN):
    """`results` maps a count to each round's cents, for a bet of a dollar. Every round is a shoe of its own."""
    by_count = np.zeros((len(COUNTS), 3), np.int64)
    for count, nets in results.items():
        by_count[COUNTS.index(count)] = len(nets), sum(nets), sum(net**2 for net in nets)
    rounds, won, squares = by_count.sum(axis=0)
    return Outlook(plan, Tally(by_count, np.array([rounds, squares, won, rounds])))


def test_a_coin_that_wins_51_times_in_100():
    coin = outlook({0: [100] * 5100 + [-100] * 4900})
    assert (coin.advantage, coin.hourly) == pytest.approx((0.02, 12_80))
    assert (coin.margin, coin.hourly_deviation) == pytest.approx((19.6, 80_00), rel=0.001)
    assert coin.risk_of_ruin() == pytest.approx((49 / 51) ** 50, rel=0.001)  # the gambler's ruin, exactly
    assert coin.n0 == pytest.approx(2500, rel=0.001)
    assert coin.score == pytest.approx(100 * 0.02 * 200_00, rel=0.001)  # Kelly stakes 2% of $10,000


def test_a_losing_plan_is_ruined_and_has_no_n0():
    coin = outlook({0: [100] * 49 + [-100] * 51})
    assert (coin.risk_of_ruin(), coin.n0, coin.score) == (1, None, None)


def test_rounds_sat_out_take_time_and_no_money():
    mixed = outlook({-1: [0] * 5, 0: [100, -100, -100, -100], 3: [150]})
    assert (mixed.share_played, mixed.wagered, mixed.advantage) == pytest.approx((0.5, 9_00, 55 / 90))
    assert [each[:3] for each in mixed.by_count] == [(-1, 0.5, None), (0, 0.4, -0.5), (3, 0.1, 1.5)]
    assert mixed.by_count[1].margin == pytest.approx(1.96 * math.sqrt(0.75 / 4))


def test_the_table_by_count_gathers_its_ends_and_shares_out_the_winnings():
    results = {-3: [0] * 10, -1: [0] * 20, 0: [100] * 30 + [-100] * 35, 2: [100, 100, -100], 5: [150], 6: [-100]}
    table = outlook(results).table  # it loses $50 at 0, and wins $50 at +2 and $25 above
    assert [(counts_of(row), row.bet, row.spots) for row in table] == [
        ("−1 or less", 0, 0),
        ("0", 10_00, 1),
        ("+2 or more", 50_00, 1),
    ]
    assert [row.share for row in table] == pytest.approx([0.3, 0.65, 0.05])
    assert [row.advantage for row in table] == pytest.approx([None, -5 / 65, 0.3])
    assert [row.winnings for row in table] == pytest.approx([0, -2, 3])
    assert [row.winnings for row in outlook({0: [-100]}).table] == [None]


def test_a_plan_that_never_bets_risks_nothing():
    idle = outlook({-1: [0] * 5})
    assert (idle.advantage, idle.risk_of_ruin(), idle.n0) == (0, 0, None)


def test_one_tally_prices_any_bets_on_any_spots():
    results = {0: [100, -100, -100, 0], 3: [200]}
    two_spots = outlook(results, replace(PLAN, bet=5_00, ramp=(RampStep(3, 20_00, 2),)))
    nets = [5_00, -5_00, -5_00, 0, 40_00]
    assert two_spots.walk == pytest.approx((np.mean(nets), np.std(nets)))
    assert (two_spots.wagered, two_spots.by_count[-1].advantage) == pytest.approx((12_00, 1))


@pytest.mark.parametrize(
    ("change", "names"),
    [
        ({"bet": 5_00, "ramp": (RampStep(1, 20_00), RampStep(4, 90_00)), "bankroll": 10**6, "pace": 200}, []),
        ({"rules": Rules(max_bet=5000, perfect_pairs=True)}, []),
        ({"rules": Rules(penetration=0.8), "others": 2}, ["rules", "others"]),
        ({"system": SYSTEMS["zen"]}, ["count"]),
        ({"rounding": Rounding.ROUND}, ["count"]),
        ({"deviations": (Deviation(None, 3, Action.INSURE, Action.DECLINE),)}, ["deviations"]),
        ({"sit_out_below": 1}, ["sitting_out"]),
        ({"leave_below": -2}, ["leaving"]),
        ({"ramp": (RampStep(2, 50_00, 2),)}, ["spots"]),
    ],
)
def test_only_what_changes_the_cards_needs_a_new_run(change, names):
    assert list(differences(PLAN, replace(PLAN, **change))) == names


@pytest.mark.parametrize("wins", [0.49, 0.51])
def test_risk_over_a_trip_and_the_bankrolls_percentiles_match_a_coin_worked_out_toss_by_toss(wins):
    bankroll, tosses = 40, 2000
    chances = np.zeros(bankroll + tosses + 2)
    chances[bankroll] = 1
    for _ in range(tosses):
        broke, playing = chances[0], np.append(0, chances[1:])
        chances = wins * np.roll(playing, 1) + (1 - wins) * np.roll(playing, -1)
        chances[0] += broke
    walk = BankrollWalk(2 * wins - 1, math.sqrt(4 * wins * (1 - wins)))
    assert walk.ruin_within(bankroll, tosses) == pytest.approx(chances[0], abs=0.002)
    for share in (0.05, 0.25, 0.5, 0.75, 0.95):
        assert walk.percentile(share, bankroll, tosses) == pytest.approx(
            np.searchsorted(chances.cumsum(), share), abs=2
        )


def test_the_bankroll_for_a_risk_is_the_gamblers():
    assert BankrollWalk(0.02, 1).bankroll_for((49 / 51) ** 50) == pytest.approx(50, rel=0.001)
    assert BankrollWalk(-0.02, 1).bankroll_for(0.05) is None


def test_a_huge_bankroll_in_a_losing_game_overflows_nothing():
    losing = BankrollWalk(-5, 500)
    assert losing.ruin_within(10**11, 10**7) == 0
    assert losing.ruin_within(10**9, 2 * 10**8) == pytest.approx(0.5, abs=0.01)
