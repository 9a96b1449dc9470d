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


def fitted(*arguments):
    return best_ramp(*arguments).outlook.plan


def money(plan):
    return [plan.bet_at(count) * plan.spots_at(count) for count in COUNTS if plan.spots_at(count)]


def every_ramp(run, most):
    """Return the outlook of every rising ramp of $5 chips, from one chip below +1 up to so many."""
    ramps = combinations_with_replacement(range(1, most + 1), 6)
    steps = (tuple(RampStep(count, chips * 5_00) for count, chips in enumerate(ramp, 1)) for ramp in ramps)
    return [replace(run, plan=replace(run.plan, ramp=ramp)) for ramp in steps]


def test_no_ramp_in_the_same_chips_has_a_better_score():
    run = made_up(replace(PLAN, bankroll=3000_00), counts=range(-4, 7))
    best = max(every_ramp(run, 6), key=lambda each: each.score or 0)
    found = best_ramp(run, 6, 5_00, 1.05 * best.risk_of_ruin()).outlook
    assert found.score == pytest.approx(best.score, rel=0.002)


def test_where_the_best_ramp_has_too_much_risk_the_best_that_keeps_to_it_is_found():
    run = made_up(replace(PLAN, bankroll=2500_00), counts=range(-4, 7))
    every = every_ramp(run, 9)
    unbound, safest = max(every, key=lambda each: each.score or 0), min(each.risk_of_ruin() for each in every)
    risk = (unbound.risk_of_ruin() + safest) / 2
    best = max(each.score for each in every if each.risk_of_ruin() <= risk)
    found, obstacle = best_ramp(run, 9, 5_00, risk)
    assert (obstacle, found.risk_of_ruin() <= risk, best < unbound.score) == (None, True, True)
    assert found.score == pytest.approx(best, rel=0.02)

    found, obstacle = best_ramp(run, 9, 5_00, safest / 10)
    assert (obstacle, found.risk_of_ruin()) == ("bankroll", pytest.approx(safest, rel=0.03))


def test_a_wider_spread_never_makes_the_safest_ramp_less_safe():
    run = made_up(replace(PLAN, bankroll=2000_00))
    narrow, wide = (best_ramp(run, spread, 1_00, 0.01).outlook.risk_of_ruin() for spread in (8, 100))
    assert wide <= narrow


def test_the_obstacle_is_the_thing_that_would_have_to_change():
    run = made_up(replace(PLAN, bankroll=8000_00))
    assert best_ramp(run, 8, 5_00, 0.05).obstacle is None
    assert best_ramp(run, 8, 25_00, 0.05).obstacle == "chip"
    assert best_ramp(run, 3, 5_00, 0.05).obstacle == "spread"


@pytest.mark.parametrize("risk", [0.01, 0.05, KELLY_RISK])
def test_the_bets_are_the_largest_in_whole_chips_that_keep_to_the_risk(risk):
    run = made_up(replace(PLAN, bankroll=15_000_00))
    best = replace(run, plan=fitted(run, 8, 5_00, risk))
    bets = money(best.plan)
    assert (max(bets), [bet % 5_00 for bet in bets]) == (8 * min(bets), [0] * len(bets))
    grown = (min(bets) + 5_00) / min(bets)
    assert best.risk_of_ruin() <= risk < best.risk_of_ruin() ** (1 / grown)


def test_the_limits_hold_whatever_the_bankroll():
    rich, poor = (fitted(made_up(replace(PLAN, bankroll=cents)), 12, 5_00, 0.05) for cents in (10**11, 100_00))
    assert (rich.bet, rich.top_bet, poor.bet) == (40_00, 480_00, 5_00) and poor.top_bet <= 60_00
    narrow = fitted(made_up(replace(PLAN, rules=Rules(min_bet=15, max_bet=110), bet=15_00)), 12, 25_00, 0.05)
    assert (narrow.bet, narrow.top_bet) == (25_00, 100_00)


@pytest.mark.parametrize("spread", [2, 7, 11, 40])
@pytest.mark.parametrize("spots", [(1, 2, 3), (2, 1, 1), (1, 3, 2)])
def test_spots_and_sitting_out_stay_so_that_no_new_run_is_needed(spread, spots):
    ramp = (RampStep(2, 50_00, spots[1]), RampStep(7, 200_00, spots[2]))
    plan = replace(PLAN, spots=spots[0], ramp=ramp, others=1, sit_out_below=-3)
    best = fitted(made_up(plan, range(-25, 26), width=6, point=0.002), spread, 1_00, 0.05)
    assert not list(differences(plan, best))
    assert len(best.ramp) <= MAX_STEPS
    assert max(money(best)) <= spread * best.bet * best.spots + 2_00  # a chip more on a spot, where spots change


def test_a_game_that_no_ramp_beats_and_chips_that_do_not_fit_are_refused():
    with pytest.raises(Refused, match="No ramp of 1 to 4 within the limits beats this table"):
        fitted(made_up(edge=-0.02), 4, 5_00, 0.05)
    with pytest.raises(Refused, match=r"No bet in \$1,000 chips"):
        fitted(made_up(), 12, 1000_00, 0.05)


def test_scores_match_another_programs():
    """Three standard errors of so short a run are wide. The ratios share its noise, and so are a finer check."""
    tally = Simulation(CHECK_PLAN, 6 * 10**7, 1).run(2)
    typed = Outlook(CHECK_PLAN, tally)
    best = {spread: Outlook(fitted(typed, spread, 1_00, KELLY_RISK), tally) for spread in (8, 12)}
    for outlook, (published, _) in ((typed, SCORES["typed"]), (best[8], SCORES[8]), (best[12], SCORES[12])):
        assert math.sqrt(outlook.score / 100) == pytest.approx(math.sqrt(published), abs=3000 / math.sqrt(tally.rounds))
    assert best[12].score / typed.score == pytest.approx(20.7 / 19.4, abs=0.03)
    assert best[12].score / best[8].score == pytest.approx(20.7 / 14.8, abs=0.08)
