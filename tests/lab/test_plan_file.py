"""Plan files: written by the lab, and read as people save them."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from engine.analysis.counting.indices import deviations
from engine.analysis.counting.instructions import instructions
from engine.analysis.simulator.plan import RampStep
from engine.analysis.strategy.basic import basic_strategy
from engine.game import Rules
from engine.house.lab.draft import Draft
from engine.house.lab.plan_file import read_settings, write_plan_file
from engine.house.lab.reading import read_counting, read_goal, read_setup
from engine.house.play.typed_file import parse_file
from engine.lab import load_plan, make_plan
from ui.words.instructions import what_to_do

RULES = Rules.preset("double-deck")
# As release 2.0.0 writes it. It must open in every later release.
CLEAN = """# An Upcard plan. Load it in the lab, or run: upcard simulate --plan FILE
name = "Weekend"
system = "hi-opt-2"
ace_side_count = true
rounding = "truncate"
deck_estimate = "half"
deviations = "listed"
sit_out_below = -3
bet = 10
others = 2
pace = 80
bankroll = 20000
risk = "2.5%"
trip_hours = 12
spread = "1 to 8"
chip = 5
sizing = "risk"

[ramp]
"+2" = 25
"+5" = "2 x 50"

[indices]
"Insurance: insure or decline" = 4
"16 against 10: stand or hit" = -1

[rules]
decks = 2
penetration = 0.65
dealer_hits_soft_17 = true
resplit_aces = false
hit_split_aces = false
"""
RETYPED = """```
Name = Weekend
System = Hi-Opt II   # with aces
Ace side count = yes
rounding = “Truncate”
deck-estimate = HALF
deviations = none
Sit out below = −3
bet = $10.00
others = 2.0
pace = 80
bankroll = $20,000
risk = 2.5 %
Rules = Double deck

[ Ramp ]
+5 = 2 × $50
2 = $25
[Indices]
insurance = +4
16 vs T = –1
```"""


@pytest.fixture
def load(tmp_path):
    def load_(content):
        (tmp_path / "plan.toml").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_plan(tmp_path / "plan.toml")

    return load_


def solved_for(draft):
    rules, system, rounding = read_counting(draft)
    return deviations(rules, system, rounding) if system else ()


def reloaded(draft, solved):
    text = write_plan_file(draft, solved)
    return read_settings(parse_file(text.encode())).with_indices(basic_strategy(draft.rules), solved)


@pytest.mark.parametrize("text", [CLEAN, "\ufeff" + CLEAN.replace("\n", " \r\n"), RETYPED], ids=range(3))
def test_a_file_reads_the_same_however_it_was_saved_or_retyped(load, text):
    plan = load(text)
    assert (plan.rules, plan.system.key, plan.ace_side_count) == (RULES, "hi-opt-2", True)
    assert (plan.rounding, plan.deck_estimate, plan.sit_out_below, plan.leave_below) == ("truncate", "half", -3, None)
    assert (plan.bet, plan.spots, plan.others, plan.pace, plan.bankroll) == (10_00, 1, 2, 80, 20_000_00)
    assert plan.ramp == (RampStep(2, 25_00), RampStep(5, 50_00, 2))
    assert {each.name: each.index for each in plan.deviations} == {"Insurance": 4, "16 against 10": -1}


@pytest.mark.parametrize(
    ("rules", "typed"),
    [
        (RULES, {}),
        (RULES, {"name": '“Bob’s” ½ "x" \\ #1 = 🂡', "system": "ko", "deviations": "all", "leave": "-9", "risk": "0.5"}),
        (RULES, {"system": "hi-opt-2", "ace-side-count": "off", "deviations": "famous", "spots-5": "3", "bet-2": ""}),
        (
            RULES,
            {"system": "own", "tag-5": "1.5", "tag-2": ".5", "deviations": "0", "trip-money": "900", "chip": "25"},
        ),
        (RULES, {"index hi-lo insurance/insure/decline": "5", "sizing": "growth", "spread": "1-6"}),
        (RULES, {"name": "Family 👨\u200d👩\u200d👧", "rounds": "1000000000"}),
        (RULES, {"system": "", "bet-0": "50", "spots-0": "2"}),
        *((Rules.preset(name), {}) for name in ("spanish-21", "free-bet", "double-exposure")),
    ],
)
def test_what_the_lab_writes_is_read_as_the_same_set_up(rules, typed):
    draft = Draft(rules)
    for name, text in typed.items():
        draft = draft.typing(name, text)
    solved = solved_for(draft)
    again = reloaded(draft, solved)
    assert read_setup(again, solved) == read_setup(draft, solved)
    assert (again["name"], again["rounds"]) == (draft["name"], draft["rounds"])
    if draft.system():
        assert (read_goal(again), again["deviations"]) == (read_goal(draft), draft["deviations"])


@pytest.mark.parametrize(
    "text",
    [
        "rules = double-deck\npenetration = 75%\nothers = 0\n[ramp]\n2 = 25",
        "others = 0\n[rules]\npreset = Double deck\npenetration = 1½ of 2\n[ramp]\n2 = 25",
        "preset = double-deck\n[ramp]\n2 = 25\nOthers = 0\n[indices]\npenetration = 0.75",
    ],
)
def test_a_preset_is_changed_by_a_rule_and_a_setting_counts_wherever_it_stands(load, text):
    plan = load(f"system = hi-lo\n{text}")
    assert (plan.rules, plan.others, plan.ramp) == (replace(RULES, penetration=0.75), 0, (RampStep(2, 25_00),))
    assert plan == make_plan(RULES, penetration=0.75, others=0, ramp={2: 25})


def test_python_does_not_drop_a_number_of_rounds_unsaid():
    with pytest.raises(ValueError, match="Give it to simulate"):
        make_plan(RULES, rounds=10**6)


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("12 v 7", ("12 against 7", "stand", "hit")),
        ("7v2", ("7 against 2", "double", "hit")),
        ("A2 vs. 7", ("Soft 13 against 7", "double", "hit")),
        ("soft 19 v 7", ("Soft 19 against 7", "double", "stand")),
        ("TT v 8", ("10,10 against 8", "split", "stand")),
        ("3s v A: split", ("3,3 against A", "split", "hit")),
        ("8,8 v 6: stand or split", ("8,8 against 6", "stand", "split")),
        ("12 v 7 surrender", ("12 against 7", "surrender", "hit")),
    ],
)
def test_an_index_that_was_not_derived_is_played_and_written_again(words, meant):
    rules = replace(RULES, surrender="late")
    chart, solved = basic_strategy(rules), solved_for(Draft(rules))
    draft = read_settings({"system": "hi-lo", "deviations": "listed", "indices": {words: 12}}, rules).with_indices(
        chart, solved
    )
    [added] = read_setup(draft, solved).plan.deviations
    assert (added.name, added.above, added.below, added.index, added.gain) == (*meant, 12, 0)
    [card] = instructions(rules, chart, [added])
    assert what_to_do(card) == f"{meant[1].capitalize()} from +12, otherwise {meant[2]}."
    again = reloaded(draft, solved)
    assert read_setup(again, solved) == read_setup(draft, solved)
    elsewhere = read_setup(draft.with_rules(RULES), ()).plan
    assert elsewhere.deviations == (() if "surrender" in meant else (added,))


def test_the_manuals_example(load):
    manual = (Path(__file__).parents[2] / "docs" / "options.md").read_text(encoding="utf-8")
    plan = load(re.search(r"### Plan files.*?```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert (plan.rules, plan.top_bet, plan.bankroll) == (RULES, 100_00, 20_000_00)


def test_what_is_left_out_is_as_in_a_new_plan_and_a_listed_index_is_used():
    usual = make_plan(RULES)
    assert [step.bet for step in usual.steps] == [5_00, 10_00, 20_00, 30_00, 40_00, 60_00]
    assert make_plan(RULES, ramp={}, others=0) == replace(usual, ramp=(), others=0)
    plan = make_plan(RULES, deviations=1, indices={"T,T v 6": 9})
    assert {each.name: each.index for each in plan.deviations}.keys() == {"Insurance", "10,10 against 6"}
    assert make_plan(RULES, "hi-opt-2").ace_side_count


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (CLEAN, "", "names its system"),
        ("bankroll", "bankrol", "“bankrol” is not a plan setting. Did you mean bankroll"),
        ("20000", "20.000", "bankroll: “20.000” could mean two amounts"),
        ("20000", "50", r"cannot cover a bet of \$100"),
        ('"2.5%"', "0.05", "risk: .* share or a percentage"),
        ('"hi-opt-2"', '"red 7"', "system: “red 7” is not a system"),
        ('"hi-opt-2"', '"hi-lo"', "side count of aces needs"),
        ('"hi-opt-2"', '"own"', r"\[tags\] go together"),
        ('"hi-opt-2"\nace_side_count = true', '"flat"', "ramp needs a counting system"),
        ('"half"', '"third"', "deck_estimate: it must be one of exact, quarter, half, whole, not “third”"),
        ("decks = 2", 'game = "free-bet"', "Counting is for blackjack"),
        ("decks = 2", "decks = 9", "rules: decks: the most is 8"),
        ("others = 2", "others = [2]", "others: it takes one value"),
        ("others = 2", "others = 2\nOthers = 3", "others is given twice"),
        ('"+2" = 25', '"+2" = 25\n2 = 30', "counts must rise"),
        ('"+2" = 25', '"+2.5" = 25', "ramp: “[+]2.5” is not a whole number"),
        ('"+2" = 25', "\n".join(f"{count} = 25" for count in range(-4, 4)), "at most 8 steps"),
        ("2 x 50", "50 x 2", "does not take a bet of"),
        ("16 against 10: stand", "21 against 10: stand", "indices: “21 against 10.*give that hand no choice"),
        ("16 against 10: stand or hit", "15 v 10: surrender", "do not let that hand surrender"),
        ("16 against 10: stand or hit", "13 v 2: hit", "Write “13 against 2: stand or hit”. The first play"),
        ("16 against 10: stand or hit", "12 v 9: hit or stand", "Write “12 against 9: stand or hit”"),
        ("16 against 10: stand or hit", "10,6 v 10", "Write 16 for this hand"),
        ("16 against 10: stand or hit", "3,3 v A", "Add the play"),
        ("16 against 10: stand or hit", "5,5 v 10: double", "goes by its total"),
        ("16 against 10: stand or hit", "16 v 10: run", "at most two plays"),
        ("16 against 10: stand or hit", "sixteen", "Name a hand as in"),
        ("others = 2", "others = 2\ndecks = 1", "decks is given twice"),
        ("others = 2", "rounds = lots", "rounds: “lots” is not a number of rounds"),
        ("decks = 2", "dekcs = 2", "rules: “dekcs” is not a rule. Did you mean decks"),
        ('decline" = 4', 'decline" = 4\ninsurance = 3', "Insurance: insure or decline is given twice"),
        ('decline" = 4', 'decline" = 41', "from −40 to [+]40"),
        ("pace = 80", "pace 80", "line 11, “pace 80”, is not valid TOML"),
        ("Weekend", "x" * 201, "name: .* at most 200 characters"),
        ("Weekend", "x" * 64_000, "limit is 64,000 bytes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_the_cause(load, old, new, cause):
    with pytest.raises(ValueError, match=f"plan.toml: .*{cause}"):
        load(CLEAN.replace(old, new))
