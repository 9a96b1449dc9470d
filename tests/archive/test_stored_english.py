"""Format 2 stored sentences and display names. Each becomes the facts that it stood for."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.analysis.coach.bets import BetChoice
from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.systems import SYSTEMS, own_system
from engine.analysis.strategy.chart import Square
from engine.game.actions import Action
from engine.house.counting.in_force import plan_in_force
from engine.house.counting.reports import BetError, CountError, PlayError, reports_of
from engine.house.lab import saved_plans
from engine.house.lab.reading import read_deviations
from engine.house.store.database import Database
from ui.words import counting as words

ANN, MAX = 2**32 + 1, 2**32 + 9

ERRORS = {
    "The running count was +7. You said −1.5.": CountError(7, -1.5),
    "The running count was 0. You had lost it.": CountError(0, None),
    "At −2 your plan bets $10. You bet $1,025.": BetError(-2, BetChoice((10_00,)), BetChoice((1025_00,)), 12),
    "At 0 your plan bets 3 × $1,000. You bet $10 and $1,500 and $5.": BetError(
        0, BetChoice((1000_00,) * 3), BetChoice((10_00, 1500_00, 5_00)), 12
    ),
    "At +12 your plan bets 2 × $32. You left the shoe.": BetError(
        12, BetChoice((32_00,) * 2), BetChoice(leaves=True), 12
    ),
    "At −3 your plan sits out. You bet 2 × $5.": BetError(-3, BetChoice(), BetChoice((5_00, 5_00)), 12),
    "At −5 your plan leaves for a fresh shoe. You sat out.": BetError(-5, BetChoice(leaves=True), BetChoice(), 12),
    "16 against 10: at 0 your plan calls for standing, not hitting.": PlayError(
        Square("hard", 16, 10), 0, Action.STAND, Action.HIT, 12
    ),
    "Soft 18 against A: at −1 your plan calls for surrendering, not doubling.": PlayError(
        Square("soft", 18, 1), -1, Action.SURRENDER, Action.DOUBLE, 12
    ),
    "A,A against 6: at +10 your plan calls for splitting, not standing.": PlayError(
        Square("pairs", 1, 6), 10, Action.SPLIT, Action.STAND, 12
    ),
    "Insurance on 9: at +3 your plan calls for insuring, not declining.": PlayError(
        Square("hard", 9, 1), 3, Action.INSURE, Action.DECLINE, 12
    ),
    "Insurance on soft 17: at +1 your plan calls for declining, not insuring.": PlayError(
        Square("soft", 17, 1), 1, Action.DECLINE, Action.INSURE, 12
    ),
    "Blackjack against A: at +4 your plan calls for taking even money, not declining.": PlayError(
        Square("soft", 21, 1), 4, Action.EVEN_MONEY, Action.DECLINE, 12
    ),
}

INSURE = Deviation(None, 3, Action.INSURE, Action.DECLINE)
HARD_19, SOFT_19, HARD_9 = (
    Deviation(Square(section, row, 6), 1, Action.DOUBLE, Action.STAND)
    for section, row in (("hard", 19), ("soft", 19), ("hard", 9))
)
TENS = Deviation(Square("pairs", 10, 1), 5, Action.SPLIT, Action.STAND)
TYPED = {
    "name": 'Réno "Hi-Lo" 9-against-6/',
    "deviations": "chosen",
    "chosen hi-lo": "10,10-against-A/split/stand Insurance/insure/decline Soft-19-against-6/double/stand",
    "chosen ko": "",
    "index hi-lo Insurance/insure/decline": "+4",
    "index hi-lo Soft-19-against-6/double/stand": " −2",
    "index zen 9-against-6/double/stand": "7",
}


@pytest.fixture
def upgraded(tmp_path):
    """Return a function that edits JSON bodies in a copy of format-2.db, and opens it."""
    path, opened = shutil.copy(Path(__file__).with_name("format-2.db"), tmp_path / "upcard.db"), []

    def upgrade(**edits):
        with closing(sqlite3.connect(path)) as connection, connection:
            for table, edit in edits.items():
                for row, text in connection.execute(f"SELECT rowid, body FROM {table} WHERE body NOT NULL").fetchall():
                    body = json.loads(text)
                    text = edit(body) or json.dumps(body, ensure_ascii=False)
                    connection.execute(f"UPDATE {table} SET body = ? WHERE rowid = ?", (text, row))
        opened.append(Database.open(tmp_path))
        return opened[0]

    yield upgrade
    opened[0].close()


def test_every_kind_of_sentence_in_a_report_becomes_its_facts_and_reads_as_it_did(upgraded):
    errors = [[sentence, error.cost] for sentence, error in ERRORS.items()]
    database = upgraded(exam_reports=lambda body: body.update(errors=errors, system="Hi-Opt II"))
    [report] = reports_of(database, ANN).values()
    assert (report.system, report.errors) == ("hi-opt-2", tuple(ERRORS.values()))
    assert list(map(words.error, report.errors)) == list(ERRORS)


def test_a_plans_chosen_deviations_and_edited_indices_are_kept(upgraded):
    def choose(body):
        body["draft"]["typed"].update(TYPED)
        body.update(origin=body["draft"], kept=body["result"])

    database = upgraded(saved_plans=choose, plans_in_hand=choose)
    for plan in (*saved_plans.saved_plans(database, MAX), saved_plans.in_hand(database, MAX)):
        draft = plan.draft
        used = read_deviations(draft, (INSURE, HARD_19, SOFT_19, HARD_9, TENS))
        assert [(each.square, each.index) for each in used] == [(None, 4), (SOFT_19.square, -2), (TENS.square, 5)]
        assert draft[draft.typing("system", "zen").index_field(HARD_9)] == "7"
        assert (draft["name"], draft.typed["chosen ko"], plan.origin) == (TYPED["name"], "", draft)
        assert plan.result.setup.plan.system == plan.kept.setup.plan.system == SYSTEMS["hi-lo"]
        assert not [key for key in draft.typed if "against" in key or "Insurance" in key]


def test_a_players_own_system_keeps_its_tags_and_a_damaged_row_is_left_as_it_is(upgraded):
    tags = (-1, 0, 0, 0, 1, 0, 0, 0, 0, 0)
    own = {"name": "Your own count", "tags": tags, "description": "The tags that you chose in the lab."}
    database = upgraded(
        plans_in_force=lambda body: body["plan"].update(system=own),
        saved_plans=lambda _: "{damaged",
        exam_reports=lambda _: "{damaged",
    )
    assert plan_in_force(database, ANN).plan.system == own_system(tags)
    assert database.value("SELECT count(*) FROM plans_in_force WHERE body GLOB '*description*'") == 0
    assert database.value("SELECT body FROM saved_plans") == "{damaged"
