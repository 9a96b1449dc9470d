"""The best ramp, against every ramp in a small game and against published SCOREs."""

import math
from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np
import pytest

from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.best_ramp import best_ramp
from engine.analysis.simulator.outlook import Outlook, differences
from engine.analysis.simulator.plan import COUNTS, MAX_STEPS, Plan, RampStep
from engine.analysis.simulator.risk import KELLY_RISK
from engine.analysis.simulator.simulation import Simulation
from engine.analysis.simulator.tally import Tally
from engine.game import Rules
from engine.game.refusal import Refused
from tests.analysis.published import CHECK_PLAN, SCORES

PLAN = Plan(rules=Rules(), bet=5_00, system=SYSTEMS["hi-lo"], bankroll=10_000_00)


def made_up(plan=PLAN, counts=range(-12, 13), width=2.5, edge=-0.004, point=0.005):
    """Return a run with no noise, in which the count is normal and each point is worth the same."""
    by_count = np.zeros((len(COUNTS), 3), np.int64)
    for count in counts:
        rounds, spots = round(10**10 * math.exp(-((count / width) ** 2) / 2)), plan.spots_at(count)
        mean, square = spots * (edge + point * count), spots * (1.3 + 0.48 * (spots - 1))
        by_count[COUNTS.index(count)] = rounds, rounds * mean * 100, rounds * square * 100**2
    return Outlook(plan, Tally(by_count, np.zeros(4, np.int64)))


def money(plan):
    return [plan.bet_at(count) * plan.spots_at(count) for count in COUNTS if plan.spots_at(count)]


def test_no_ramp_in_the_same_chips_has_a_better_score():
    run = made_up(replace(PLAN, bankroll=100_00), counts=range(-4, 7))
    every = (
        replace(run.plan, ramp=tuple(RampStep(count, chips * 5_00) for count, chips in enumerate(ramp, 1)))
        for ramp in combinations_with_replacement(range(1, 7), 6)
    )
    best = max(replace(run, plan=plan).score or 0 for plan in every)
    assert replace(run, plan=best_ramp(run, 6, 5_00, 0.05)).score == pytest.approx(best, rel=0.002)


@pytest.mark.parametrize("risk", [0.01, 0.05, KELLY_RISK])
def test_the_bets_are_the_largest_in_whole_chips_that_keep_to_the_risk(risk):
    run = made_up(replace(PLAN, bankroll=15_000_00))
    best = replace(run, plan=best_ramp(run, 8, 5_00, risk))
    bets = money(best.plan)
    assert (max(bets), [bet % 5_00 for bet in bets]) == (8 * min(bets), [0] * len(bets))
    grown = (min(bets) + 5_00) / min(bets)
    assert best.risk_of_ruin() <= risk < best.risk_of_ruin() ** (1 / grown)


def test_the_limits_hold_whatever_the_bankroll():
    rich, poor = (best_ramp(made_up(replace(PLAN, bankroll=cents)), 12, 5_00, 0.05) for cents in (10**11, 100_00))
    assert (rich.bet, rich.top_bet, poor.bet, poor.top_bet) == (40_00, 480_00, 5_00, 60_00)
    narrow = best_ramp(made_up(replace(PLAN, rules=Rules(min_bet=15, max_bet=110), bet=15_00)), 12, 25_00, 0.05)
    assert (narrow.bet, narrow.top_bet) == (25_00, 100_00)


@pytest.mark.parametrize("spread", [2, 7, 11, 40])
@pytest.mark.parametrize("spots", [(1, 2, 3), (2, 1, 1), (1, 3, 2)])
def test_spots_and_sitting_out_stay_so_that_no_new_run_is_needed(spread, spots):
    ramp = (RampStep(2, 50_00, spots[1]), RampStep(7, 200_00, spots[2]))
    plan = replace(PLAN, spots=spots[0], ramp=ramp, others=1, sit_out_below=-3)
    best = best_ramp(made_up(plan, range(-25, 26), width=6, point=0.002), spread, 1_00, 0.05)
    assert not list(differences(plan, best))
    assert len(best.ramp) <= MAX_STEPS
    assert max(money(best)) <= spread * best.bet * best.spots + 2_00  # a chip more on a spot, where spots change


def test_a_game_that_no_ramp_beats_and_chips_that_do_not_fit_are_refused():
    with pytest.raises(Refused, match="No ramp of 1 to 4 within the limits beats this table"):
        best_ramp(made_up(edge=-0.02), 4, 5_00, 0.05)
    with pytest.raises(Refused, match=r"No bet in \$1,000 chips"):
        best_ramp(made_up(), 12, 1000_00, 0.05)


def test_scores_match_another_programs():
    """Three standard errors of so short a run are wide. The ratios share its noise, and so are a finer check."""
    tally = Simulation(CHECK_PLAN, 6 * 10**7, 1).run(2)
    typed = Outlook(CHECK_PLAN, tally)
    best = {spread: Outlook(best_ramp(typed, spread, 1_00, KELLY_RISK), tally) for spread in (8, 12)}
    for outlook, (published, _) in ((typed, SCORES["typed"]), (best[8], SCORES[8]), (best[12], SCORES[12])):
        assert math.sqrt(outlook.score / 100) == pytest.approx(math.sqrt(published), abs=3000 / math.sqrt(tally.rounds))
    assert best[12].score / typed.score == pytest.approx(20.7 / 19.4, abs=0.03)
    assert best[12].score / best[8].score == pytest.approx(20.7 / 14.8, abs=0.08)
