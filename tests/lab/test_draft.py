"""The lab's form: what is suggested, what is typed, and the plan that it makes."""

from dataclasses import replace

import pytest

from engine.analysis.counting.indices import deviations
from engine.analysis.counting.systems import SYSTEMS
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.lab.draft import Draft
from engine.house.lab.reading import read_goal, read_plan, read_rounds, read_setup
from tests.analysis.published import ILLUSTRIOUS_18
from tests.lab.counter import SHOE, draft
from ui.words.lab.setup import usual_counts


def test_nothing_typed_is_overwritten_and_all_else_follows_the_rules_and_the_system():
    mine = draft(count_1="0", sit_out="-1", bet_2="$25", bankroll="7,000")
    changed = replace(mine.typing("system", "").typing("system", "ko"), rules=Rules(min_bet=10, max_bet=5000))
    fields = ("count-1", "count-2", "sit-out", "bet-0", "bet-2", "bankroll")
    assert [changed[name] for name in fields] == ["0", "+2", "-1", "$5", "$25", "7,000"]
    assert (changed.has_foreign_counts, changed.with_usual_counts()["count-1"]) == (True, "−5")
    untouched = draft(Rules(min_bet=25), system="ko")
    assert [untouched[name] for name in fields] == ["−5", "−2", "", "$25", "$100", "$50,000"]


def test_values_as_people_type_them_give_the_same_plan():
    messy = draft(bet_1=" 10.00 ", count_1="1", bankroll="$10000", pace="100.0", risk=" 5 ", spread="12x", leave=" − 2")
    assert read_setup(messy, ()) == read_setup(draft(leave="-2"), ())
    halves = dict(zip(("tag_2", "tag_5", "tag_7", "tag_9"), ("½", "1,5", "+.5", "−1/2"), strict=True))
    assert read_plan(draft(system="own", **halves), ()).system.tags == SYSTEMS["halves"].tags


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"bankroll": "49"}, r"\$49 cannot cover a bet of \$60"),
        ({"bankroll": "100", "spots_5": "2"}, r"\$100 cannot cover a bet of \$120"),
        ({"bankroll": "1,000,000,001"}, r"at most \$1,000,000,000"),
        ({"bet_2": "5"}, r"The ramp falls from \$10 to \$5 at \+2"),
        ({"bet_5": "$1,000"}, r"The maximum bet is \$500"),
        ({"count_3": "1.5"}, "Step 3, count: “1.5” is not a whole number"),
        ({"pace": "0"}, "from 10 to 1,000 rounds an hour"),
        ({"rounds": str(10**9 + 1)}, "to 1,000,000,000 rounds"),
        ({"count_1": "1", "bet_6": "70"}, "Step 6, count: Enter a whole number"),
        ({"leave": "-41"}, r"Leave below: A count must be a whole number from −40 to \+40"),
        ({"system": "own", "tag_A": "x"}, "Tag of A: “x” is not a whole number or a half"),
        ({"system": "own", "tag_5": "0.25"}, "Tag of 5: “0.25” is not a whole number or a half"),
        ({"risk": "0"}, r"from 0.01% to 50%"),
        ({"trip_hours": "0"}, "from 1 to 10,000 hours"),
        ({"trip_money": "20000"}, r"cannot take \$20,000 on a trip from a bankroll of \$10,000"),
        ({"spread": "1"}, "from 2 to 100 times the smallest"),
        ({"system": ""}, "Flat bets have no ramp"),
    ],
)
def test_a_nonsensical_set_up_is_refused_with_the_reason(typed, reason):
    with pytest.raises(Refused, match=reason):
        read_setup(draft(**typed), ()), read_rounds(draft(**typed)), read_goal(draft(**typed))


def test_a_side_count_comes_on_with_its_system_but_not_in_a_plan_that_was_saved_without_one():
    def side_counts(made):
        return read_plan(made, ()).ace_side_count

    assert [key for key in SYSTEMS if side_counts(draft(system=key))] == ["hi-opt-1", "hi-opt-2", "omega-2"]
    assert not side_counts(draft(ace_side_count="off", system="omega-2"))
    assert not side_counts(Draft(SHOE, {"system": "hi-opt-2"}).typing("bankroll", "9000"))


def test_the_illustrious_18_and_fab_4_are_one_choice():
    rules = replace(SHOE, surrender="late")
    chosen = draft(rules, deviations="famous").in_use(deviations(rules, SYSTEMS["hi-lo"]))
    surrenders = {each.name for each in chosen if each.above == "surrender"}
    assert surrenders == {"14 against 10", "15 against 9", "15 against 10", "15 against A"}
    others = sorted((each.name, each.above, each.below) for each in chosen if each.above != "surrender")
    assert others == sorted((each.name, each.above, each.below) for each in ILLUSTRIOUS_18)


@pytest.mark.parametrize("system", [*SYSTEMS, "own"])
@pytest.mark.parametrize("decks", [1, 8])
def test_the_usual_counts_always_leave_a_form_that_runs(system, decks):
    long = {f"{field}_{step}": str(step * size) for step in range(1, 9) for field, size in (("count", 1), ("bet", 10))}
    tags = {f"tag_{card}": "5" for card in "23456"} | {"tag_A": "-5", "tag_10": "-5"}
    mine = draft(Rules(decks=decks), **long, **tags, leave="-2").typing("system", system)
    plan = read_plan(mine.with_usual_counts(), ())
    assert [step.bet for step in plan.ramp] == [step * 10_00 for step in range(1, 9)]
    dropped = (system, decks) == ("ko", 8)
    assert (plan.leave_below, "never leave" in usual_counts(mine)) == (None if dropped else -2, dropped)


def test_a_higher_minimum_bet_raises_the_suggested_bets_but_not_the_bankroll():
    raised = Draft(SHOE).with_rules(replace(SHOE, min_bet=25))
    assert (raised["bankroll"], raised["bet-0"]) == ("$10,000", "$25")
