"""The store in format-3.db.

Ann has a saved Zen plan with her own choice of deviations, and follows another. She stopped a readiness test after two
rounds, with an error in each skill. Her count checks are on, one is due, and she holds 9 and 8.
"""

from engine.analysis.coach.bets import BetChoice
from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.strategy.chart import Square
from engine.game.actions import Action
from engine.house.counting.display import recall
from engine.house.counting.in_force import plan_in_force
from engine.house.counting.reports import BetError, CountError, PlayError, reports_of
from engine.house.lab import saved_plans
from engine.house.lab.reading import read_deviations
from tests.house.casino import act

FILE, SAVED_AT = "format-3.db", 1_800_000_000
ANN = 2**32 + 1


def test_the_unfinished_hand_goes_on_with_a_count_check_due(old):
    visit = old.visit(ANN)
    assert (visit.table.spots[0].hands[0].cards, visit.balance) == (("9d", "8s"), 10_000_00)
    act(visit, "stand")
    assert (visit.balance, recall(old.database, ANN).check_round) == (10_010_00, 3)


def test_the_report_and_the_plans_are_kept(old):
    [report] = reports_of(old.database, ANN).values()
    assert report.errors == (
        CountError(7, 5),
        BetError(3, BetChoice((40_00,)), BetChoice((10_00,)), 51),
        PlayError(Square("hard", 9, 1), 3, Action.HIT, Action.STAND, 5_58),
        PlayError(Square("hard", 9, 1), 3, Action.INSURE, Action.DECLINE, 5),
    )
    assert (report.system, plan_in_force(old.database, ANN).plan.system) == ("hi-lo", SYSTEMS["hi-lo"])
    [saved] = saved_plans.saved_plans(old.database, ANN)
    used = read_deviations(saved.draft, saved.result.solved)
    assert (saved.result.setup.plan.system, len(used), used[0].square, used[0].index) == (SYSTEMS["zen"], 17, None, 9)
    assert Square("hard", 16, 10) not in [each.square for each in used]
