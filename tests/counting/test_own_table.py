"""The count on display, its checks, the exact edge, casino conditions and a new bankroll."""

import asyncio
from itertools import pairwise

import pytest

from engine.analysis.counting.edges import edges, estimated_edge
from engine.analysis.counting.systems import SYSTEMS
from engine.game import Rules
from engine.game.refusal import Refused, Stale
from engine.house.store import purses
from tests.books import buy_ins
from tests.counting.counter import hi_lo, in_a_loop, until
from tests.history.casino import ANN
from ui.words.narration import narration, whole_state


@in_a_loop
async def test_the_display_counts_the_hole_card_once_it_is_turned_and_follows_the_plans_system(counter):
    here = counter("10 7 7 5 6", show_count=True)
    here.deal(10)
    assert here.count.reading.running == -1
    here.act("stand")
    assert here.count.reading[1:3] == (1, 0)
    here.count.toggle()
    assert here.count.reading[1:3] == (None, None)
    here.count.toggle()
    here.adopt(system=SYSTEMS["ko"])
    assert here.count.reading.running == -20
    here.prefer(show_count=False)
    assert here.count.reading is None


@in_a_loop
async def test_checks_come_every_few_rounds_and_the_display_stays_covered_between_them(counter):
    here = counter(rules=Rules(decks=8, penetration=0.9), show_count=True, count_checks=True)
    asked_after = [0]
    for round_ in range(1, 41):
        here.deal(10)
        here.stand_all()
        assert here.count.reading.running is None
        if check := here.count.check:
            asked_after.append(round_)
            running, wrong = hi_lo(here.visit.table.seen), len(asked_after) % 2
            here.count.play_on()
            here.count.answer(check.seq, running + wrong)
            assert (here.count.check.verdict.answer.running, here.count.reading.running) == (running, running)
            assert here.count.check.verdict[2:] == (len(asked_after) // 2, len(asked_after) - 1)
            with pytest.raises(Stale):
                here.count.answer(check.seq, running)
            here.count.play_on()
            assert here.count.check is None
    assert len(asked_after) > 6
    assert all(2 <= later - earlier <= 6 for earlier, later in pairwise(asked_after))


@in_a_loop
async def test_a_side_count_is_shown_and_every_second_check_asks_for_it(counter):
    here = counter("A 4 A 5 10 10", Rules(decks=2, penetration=0.9), show_count=True, system="hi-opt-2")
    here.deal(10, then="stand")  # A,A against 4, who draws to 19: +2, with 6 aces among 99 cards
    assert here.count.reading[1:] == (2, 1, 2, -1)  # (2 + 2 × (6 − 99/13)) × 52/99 is −0.6
    here.prefer(count_checks=True)
    for about_aces in (False, True, False):
        while not here.count.check:
            here.deal(10)
            here.stand_all()
        check, aces = here.count.check, sum(card[0] == "A" for card in here.visit.table.seen)
        here.count.answer(check.seq, aces if about_aces else None)
        here.reload()
        assert (check.aces, here.count.check.aces, here.count.check.verdict.answer.aces) == (about_aces,) * 3
        right = here.count.check.verdict.right
        here.count.play_on()
    assert right == 1


@in_a_loop
async def test_a_check_its_verdict_and_a_covered_display_outlast_a_reload(counter):
    here = counter(show_count=True)
    here.count.toggle()
    here.reload()
    assert here.count.reading.running is None
    here.prefer(count_checks=True)
    for _ in range(6):
        here.reload()  # which must not put the check off
        if not here.count.check:
            here.deal(10)
            here.stand_all()
    here.reload()
    here.count.answer(here.count.check.seq, hi_lo(here.visit.table.seen))
    answered = here.count.check, here.count.reading
    here.reload()
    assert (here.count.check, here.count.reading) == answered and here.count.check.verdict[2:] == (1, 1)
    here.count.play_on()
    here.reload()
    assert here.count.check is None


@in_a_loop
async def test_a_check_goes_when_play_goes_on_in_another_tab(counter):
    here = counter(count_checks=True)
    while not here.count.check:
        here.deal(10)
        here.stand_all()
    here.bet()
    assert here.count.check is None


@in_a_loop
async def test_the_exact_edge_is_for_the_next_bet_and_the_deal_does_not_wait_for_it(counter):
    here = counter("5 6 4 5 3 6 9", show_edge=True)
    await until(lambda: here.edge.edge.exact is not None)
    assert (here.edge.edge.exact, here.edge.edge.estimated) == pytest.approx((-0.00157, -0.00157), abs=1e-5)
    here.deal(10, then="hit hit stand")
    await until(lambda: here.edge.edge.exact is not None)
    # +6 with 305 cards left is a true count of +1, which is worth about half a per cent.
    assert 0.002 < here.edge.edge.estimated < 0.005 and 0.002 < here.edge.edge.exact < 0.007

    here.workers.run_short = lambda *_: asyncio.Event().wait()
    here.seat.leave_shoe()
    assert here.edge.edge.exact is None
    here.deal(10)
    assert here.visit.table.round == 2


def test_every_system_estimates_about_half_a_per_cent_for_a_hi_lo_true_count():
    rules, rich = Rules(), (12, 10, 10, 10, 10, 11, 12, 12, 12, 48)  # +9 with 147 cards left
    for system in SYSTEMS.values():
        gain = estimated_edge(rules, system, rich) - estimated_edge(rules, system, Rules().full_shoe)
        assert gain / (9 * 52 / 147) == pytest.approx(0.005, abs=0.0012), system.name


def test_the_edge_can_be_had_at_the_deepest_cut():
    """Six tens can only push."""
    assert edges(Rules(decks=1, penetration=0.9), SYSTEMS["hi-lo"], (0,) * 9 + (6,)).exact >= 0


@in_a_loop
async def test_with_totals_hidden_none_is_read_out(counter):
    here, said = counter("9 8 7 9 K", hide_totals=True), []
    here.visit.on_step.subscribe(
        lambda _, step: said.append(narration(step, ANN, str, totals=here.visit.conditions.totals))
    )
    here.deal(5)
    said.append(whole_state(here.visit, str))
    here.act("hit")
    spoken = " ".join(said)
    assert "Your turn on 9 of" in spoken and "Bust." in spoken
    assert not any(total in spoken for total in ("16", "17", "26"))


@in_a_loop
async def test_a_new_bankroll_is_a_buy_in_and_not_a_win(counter):
    here = counter("10 7 10 10")
    here.deal(10)
    with pytest.raises(Refused, match="between rounds"):
        here.seat.start_bankroll("500")
    here.act("stand")
    for typed in ("4", "1,000,000,001", "lots", ""):
        with pytest.raises(Refused):
            here.seat.start_bankroll(typed)
    for typed, cents in ((" $25,000 ", 25_000_00), ("200.00", 200_00)):
        here.seat.start_bankroll(typed)
        assert (here.visit.balance, buy_ins(here.database, ANN, purses.PRIVATE)[-1]) == (cents, cents)
    assert here.winnings() == (await here.on_record()).net == 10_00
