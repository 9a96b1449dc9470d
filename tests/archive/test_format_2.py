"""The store in format-2.db.

Ann counts: she follows a plan, stopped one readiness test after two rounds, and has begun another. Max plays the macau
rules with a Charlie and both side bets. He won a perfect pair and a Charlie beside an early surrender, lost only his
first bet of a split to a blackjack, and holds 9 and 8 of hearts against the 7. He has a saved plan. The Spring Gala
ended with a final table and a raffle. Its finalists are still seated eleven minutes into a second night, with Evelyn,
whom the host has renamed and given a second stack.
"""

import asyncio
from pathlib import Path

from engine.analysis.simulator.plan import RampStep
from engine.house.counting import reports
from engine.house.counting.attempts import attempt_of
from engine.house.counting.in_force import plan_in_force
from engine.house.history import report
from engine.house.history.historian import Historian
from engine.house.lab import saved_plans
from engine.house.store import purses, tables
from engine.house.store.retired import is_retired
from engine.house.store.schema import FORMAT
from tests.books import query
from tests.history.casino import Workers
from tests.house.casino import act

FILE, SAVED_AT = "format-2.db", 1_800_000_900
ANN, EVE, MAX, DELETED = (2**32 + number for number in (1, 5, 9, 20))


def test_every_format_has_its_store_here():
    stores = sorted(path.name for path in Path(__file__).parent.glob("*.db"))
    assert stores == [f"format-{number}.db" for number in range(1, FORMAT + 1)]


def test_the_unfinished_hand_goes_on_with_its_side_bet_paid(old):
    visit = old.visit(MAX)
    [spot], rules = visit.table.spots, visit.table.rules
    assert (spot.number, spot.hands[0].cards, spot.side_net, visit.balance) == (3, ("9h", "8h"), 40_00, 1143_00)
    assert (rules.charlie, rules.surrender, rules.original_bets_only) == (5, "early-ten", True)
    act(visit, "surrender")
    assert (visit.balance, visit.slip.wagers[1]) == (1148_00, (10_00, 0, 1_00, 0))


def test_the_past_nights_result_stands_and_the_second_goes_on(old):
    [gala] = [night for night in old.floor.nights.finished() if night.title == "Spring Gala"]
    assert [(row.name, row.score, row.final_score, row.tickets) for row in old.host.results(gala)] == [
        ("Dee", 130_00, 95_00, 3),
        ("李雷", 120_00, 50_00, 3),
        ("Bob", 110_00, None, 3),
    ]
    assert [row.name for row in old.host.results(gala) if row.prize] == ["Dee"]
    assert (old.floor.nights.minutes_left, old.floor.room.code) == (79, "CRFHVC")
    tonight = {row.name: (row.score, row.rebuys) for row in old.floor.standings()}
    assert tonight == {"Dee": (200_00, 0), "李雷": (200_00, 0), "Evelyn": (200_00, 1)}
    assert purses.own_rebuys(old.database, EVE, old.floor.night.scope) == 0


def test_plans_tests_and_settings_are_kept(old):
    chosen = old.house.preferences.of(ANN)
    assert (chosen.system, chosen.hide_totals, chosen.dealer_pace, chosen.show_edge) == ("halves", True, True, True)
    adopted = plan_in_force(old.database, ANN)
    assert (adopted.name, adopted.plan.ramp, len(adopted.plan.deviations)) == ("Vegas", (RampStep(3, 40_00),), 2)
    [marked] = reports.reports_of(old.database, ANN).values()
    assert (marked.rounds, marked.marks["bets"][:2], attempt_of(old.database, ANN).shoes) == (2, (1, 2), 2)
    [saved] = saved_plans.saved_plans(old.database, MAX)
    assert (saved_plans.name_of(saved.draft), saved.result.setup.plan.ramp[-1].bet) == ("Réno trip", 75_00)
    assert saved_plans.in_hand(old.database, MAX).result.outlook.tally.rounds == 4 * 10**6
    assert is_retired(old.database, DELETED)


def test_every_event_reads_and_the_history_rebuilds(old):
    for table_id, count in query(old.path, "SELECT table_id, count(*) FROM events GROUP BY table_id"):
        assert len(list(tables.events(old.database, table_id, 1))) == count
    asyncio.run(Historian(old.database, Workers()).grade_rounds(None))
    ann, max_ = (report.totals(old.database, report.View(player)) for player in (ANN, MAX))
    assert (ann.rounds, ann.net, max_.rounds, max_.net) == (2, 35_00, 2, 113_00)
