"""The bets being made: what is shown is what is dealt, and nothing changes without a word."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.game import Rules
from engine.game.refusal import Refused
from engine.game.rules import PRESETS
from engine.game.side_bets import SideBet
from engine.game.wager import Wager
from engine.house.play.messages import BetChanged, Refusal
from engine.house.play.slip import Circle, Slip
from tests.house.casino import act, bet

ME = 2**32 + 1
LEFT, MIDDLE, RIGHT = map(Circle, range(3))
PAIRS = Circle(1, SideBet.PAIRS)


def opening(funds=1000_00, last=(), rules=PRESETS["casino"]):
    return Slip.opening(rules, funds, 3, last)


def typed(slip, text):
    for length in range(1, len(text) + 1):
        slip = slip.type(text[:length])
    return slip


def test_the_first_chip_replaces_the_opening_bet_but_adds_to_the_players_own():
    assert opening().wagers == (Wager(), Wager(5_00), Wager())
    assert opening().add(25_00).add(25_00).total == 50_00
    assert opening().select(LEFT).add(25_00).select(MIDDLE).add(100_00).total == 125_00
    assert opening(last=(Wager(25_00),)).add(5_00).wagers[0] == Wager(30_00)


def test_refused_typing_is_kept_and_explained_and_a_chip_goes_on_from_the_bet_before_it():
    slip = typed(opening().add(25_00), "600")
    assert (slip.text, slip.total, slip.message) == ("600", 600_00, Refusal("The maximum bet is $500."))
    assert slip.add(5_00).text == "30"
    assert typed(typed(opening(), "40"), "600").add(5_00).text == "45"
    assert typed(opening(), "40").add(5_00).text == "45"


@pytest.mark.parametrize(("text", "cents"), [("", 5_00), ("0", 5_00), ("x", 5_00), ("3", 8_00)])
def test_a_chip_adds_to_what_typing_left_on_the_felt(text, cents):
    assert opening().add(100_00).type(text).add(5_00).total == cents


def test_a_chip_keeps_good_typing_though_another_circle_is_short():
    slip = typed(opening().select(LEFT).add(1_00).select(RIGHT), "40").add(5_00)
    assert [wager.main for wager in slip.wagers] == [1_00, 5_00, 45_00]


def test_undo_brings_back_no_bet_that_new_rules_have_no_circle_for():
    slip = opening().select(PAIRS).add(5_00).clear().add(25_00).fitted(Rules(), 1000_00).undo().undo()
    assert (slip.wagers, slip.problem) == ((Wager(), Wager(25_00), Wager()), "")


@pytest.mark.parametrize("text", ["25", " $25.00 ", "+25", "025"])
def test_an_amount_may_be_typed_as_people_write_it(text):
    assert (opening().type(text).total, opening().type(text).text) == (25_00, text)


def test_one_spot_never_changes_another():
    slip = opening().type("400").select(LEFT).add(500_00).select(RIGHT).add(500_00)
    assert [wager.main for wager in slip.wagers] == [500_00, 400_00, 100_00]
    assert slip.message == Refusal("Not enough chips: that takes $1,400 and your balance is $1,000.")
    assert slip.type("").select(LEFT).type("0").wagers == (Wager(), Wager(400_00), Wager())


def test_undo_takes_back_one_gesture_at_a_time():
    slip = typed(opening().add(25_00).slide(1).slide(2).slide(3), "120").double().clear()
    totals = [(slip := slip.undo()).total for _ in range(6)]
    assert totals == [240_00, 120_00, 20_00, 25_00, 5_00, 5_00]
    assert slip.add(25_00).total == 25_00


def test_doubling_takes_side_bets_with_it_or_is_refused_whole():
    slip = opening().add(100_00).select(PAIRS).add(5_00).double()
    assert slip.wagers[1] == Wager(200_00, 10_00)
    with pytest.raises(Refused, match=r"cannot be doubled\. The maximum bet is"):
        slip.double().double()


def test_a_side_bet_is_held_to_its_main_bet():
    slip = opening().select(PAIRS).add(25_00)
    assert (slip.wagers[1], slip.message) == (
        Wager(5_00, 5_00),
        Refusal("Perfect Pairs can be no more than the spot’s main bet, $5."),
    )
    assert "needs a main bet" in slip.select(MIDDLE).type("").problem


def test_the_slider_is_finer_at_the_low_end_and_reaches_any_limit():
    assert [stop // 100 for stop in opening().stops[:6]] == [5, 10, 15, 20, 25, 30]
    rich = opening(5_000_000_00, rules=Rules(max_bet=1_000_000))
    assert (rich.slide(1).total, rich.slide(10**6).total, rich.slide(-3).total) == (10_00, 1_000_000_00, 5_00)
    assert opening(37_50).stops[-1] == 37_00


def test_bets_that_no_longer_fit_are_changed_with_the_reason():
    slip = opening(last=(Wager(400_00, 50_00), Wager(400_00)))
    poorer = slip.fitted(slip.rules, 430_50)
    assert (poorer.wagers, poorer.problem) == ((Wager(400_00), Wager(30_00), Wager()), "")
    assert poorer.message == BetChanged("Not enough chips: that takes $850 and your balance is $430.50.", 430_00)
    assert slip.fitted(Rules(), 1000_00).message == BetChanged("This table does not take Perfect Pairs.", 800_00)


def test_when_the_selected_bet_is_taken_off_a_chip_goes_to_one_that_is_left():
    slip = opening(last=(Wager(25_00), Wager(25_00))).fitted(Rules(), 18_00)
    assert (slip.text, slip.add(5_00).wagers) == ("18", (Wager(5_00), Wager(), Wager()))


CHANGES = st.one_of(
    st.sampled_from([Slip.undo, Slip.clear]),
    st.sampled_from([LEFT, MIDDLE, RIGHT, PAIRS]).map(lambda circle: partial(Slip.select, circle=circle)),
    st.sampled_from([1_00, 25_00, 500_00]).map(lambda chip: partial(Slip.add, chip=chip)),
    st.integers(-1, 20).map(lambda stop: partial(Slip.slide, stop=stop)),
    st.sampled_from(["", "2", "$40", "600", "7.5", "x", "9" * 12]).map(lambda text: partial(Slip.type, text=text)),
)


@given(st.lists(CHANGES, max_size=25), st.integers(5_00, 2000_00))
def test_a_slip_that_can_be_dealt_shows_in_the_box_what_lies_in_the_circle(changes, funds):
    slip = opening(funds)
    for change in changes:
        slip = change(slip)
        assert slip.selected in slip.circles
        assert sum(map(slip.amount, slip.circles)) == slip.total
        if not slip.problem:
            assert int(slip.text.strip("$") or 0) * 100 == slip.amount(slip.selected)
            assert 5_00 <= slip.total <= funds


def test_a_press_that_showed_another_amount_stakes_nothing(casino):
    visit = casino("10 7 9 10").visit(ME)
    for _ in range(3):
        visit.change_slip(lambda slip: slip.add(100_00))
    visit.attempt(lambda: visit.bet(1, 5_00))
    assert (visit.balance, visit.table.round) == (1000_00, 0)
    assert visit.messages[0].reason.startswith("The button said $5, but your bets come to $300.")
    visit.attempt(lambda: visit.bet(1, 300_00))
    assert (visit.balance, visit.messages) == (700_00, ())


def test_the_player_is_told_when_a_loss_lowers_the_next_bet(casino):
    visit = casino("10 10 9 10", bankroll=130_00).visit(ME)
    bet(visit, "100")
    act(visit, "stand")
    assert visit.messages == (BetChanged("Not enough chips: that takes $100 and your balance is $30.", 30_00),)
    assert visit.slip.total == 30_00


def test_every_automatic_change_of_a_bet_is_told():
    slip = opening(last=(Wager(50_00),), rules=Rules()).fitted(Rules(), 30_00).fitted(Rules(min_bet=300), 1000_00)
    assert slip.message == BetChanged("The minimum bet is $300.", 300_00)


def test_a_refusal_does_not_hide_a_changed_bet_and_each_ends_with_its_cause(casino):
    visit = casino("10 10 9 10", bankroll=80_00).visit(ME)
    bet(visit, "50")
    act(visit, "stand")
    visit.attempt(lambda: visit.change_slip(Slip.double))
    assert [type(message) for message in visit.messages] == [BetChanged, Refusal]
    visit.attempt(lambda: visit.type_amount("1/main", "10"))
    assert visit.messages == ()


def test_typed_text_goes_to_the_circle_that_it_was_typed_for(casino):
    visit = casino("10 7 9 10").visit(ME)
    visit.change_slip(lambda slip: slip.select(LEFT).add(25_00))
    visit.type_amount("1/main", "200")
    assert visit.slip.wagers == (Wager(25_00), Wager(200_00), Wager())
    visit.attempt(lambda: visit.type_amount("1/pairs", "7"))
    assert (visit.slip.total, "no longer on the table" in visit.messages[0].reason) == (225_00, True)


@pytest.mark.parametrize(("seen_elsewhere", "balance"), [(25_00, 935_00), (0, 1000_00)])
def test_enter_deals_a_typed_amount_only_with_the_other_bets_that_were_seen(casino, seen_elsewhere, balance):
    visit = casino("10 9 7 9 9 10").visit(ME)
    visit.change_slip(lambda slip: slip.select(LEFT).add(25_00))
    visit.attempt(lambda: visit.bet_as_typed("1/main", "40", 1, seen_elsewhere))
    assert visit.house.balance(ME, visit.house.scope(ME)) == balance


def test_bets_not_yet_dealt_are_the_same_in_a_reloaded_tab_and_in_a_second_one(casino):
    here = casino("10 7 9 10")
    first, second = here.visit(ME), here.visit(ME)
    first.change_slip(lambda slip: slip.select(RIGHT).add(100_00))
    first.close()
    assert second.slip.wagers == here.visit(ME).slip.wagers == (Wager(), Wager(5_00), Wager(100_00))
    assert here.visit(ME + 1).slip.total == 5_00
