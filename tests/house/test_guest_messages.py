"""What a guest's phone tells them, and for how long."""

from engine.game import Rules
from engine.house.room.guests import Notice
from engine.house.screens.guest_messages import GuestNotice
from engine.house.signals import Signal
from tests.house.casino import PLAYERS, act, bet
from ui.words import guests
from ui.words.messages import sentence

ANN, BOB = PLAYERS[:2]
TURN = 20 + 6  # the clock, and the longest that the cards before it take to show


def told(visit):
    visit.gather_messages()
    return [sentence(message) for message in visit.messages]


def test_every_guest_is_told_what_changed_since_their_last_bet_until_their_next(casino):
    here = casino()
    shared, [ann, _] = here.seated(2)
    bet(ann)
    here.host.set_rules([shared], Rules(blackjack_pays="6:5", decks=2))
    here.floor.change([shared], clock=10)
    here.host.set_rules([shared], Rules(blackjack_pays="1:1"))
    here.restart()
    ann, bob = (here.visit(player, here.floor.first_table()) for player in (ANN, BOB))
    change = "From now on: blackjack pays 1 to 1 · 10 seconds for each choice."
    assert (told(ann), told(bob)) == (["The host changed the rules, so your bet was returned.", change], [change])
    bet(ann)
    assert (told(ann), told(bob)) == ([], [change])


def test_a_guest_is_told_when_their_chips_change_at_the_start_and_the_end_of_a_night(casino):
    here = casino()
    _, [ann] = here.seated(1)
    here.start_night("100")
    assert (ann.balance, told(ann)) == (
        100_00,
        ["The night has begun, with a fresh stack for all. Your old chips, and any bet, are kept."],
    )
    here.host.call_last_hand()
    here.host.end_now("last-hand")
    here.host.close_night()
    assert (ann.balance, told(ann)) == (
        1000_00,
        ["The night is over, and so are its chips. Play on with these, just for fun."],
    )


def test_a_change_that_is_undone_is_not_mentioned(casino):
    here = casino()
    shared, [ann] = here.seated(1)
    here.floor.change([shared], clock=10)
    here.floor.change([shared], clock=20)
    assert told(ann) == []


def test_a_moved_guest_is_told_how_their_new_table_differs(casino):
    here = casino()
    here.seated(1)
    second = here.floor.open_table()
    here.host.set_rules([second], Rules(blackjack_pays="6:5"))
    here.host.move(ANN, second)
    assert told(here.visit(ANN, second))[1:] == ["From now on: blackjack pays 6 to 5."]


def test_no_notice_hides_another_or_the_warning_after_a_timeout(casino):
    here = casino("10 10 10 9")
    _, [ann, bob] = here.seated(2)
    here.host.rename(BOB, "{Bob}")
    here.host.grant_rebuy(BOB)
    bet(ann)
    here.wait(TURN)
    assert told(bob) == [
        "The host changed your name to “{Bob}”.",
        "The host gave you a rebuy. Play on with the new chips.",
        "Your time ran out, so play went on. 2 more timeouts will free your seat.",
        "You are in from the next hand.",
    ]


def test_a_guest_who_sits_down_during_a_round_is_in_from_the_next(casino):
    here = casino("10 10 10 9")
    _, [ann] = here.seated(1)
    bet(ann)
    _, [bob] = here.seated(1, first=1)
    assert (told(ann), told(bob)) == ([], ["You are in from the next hand."])
    act(ann, "stand")
    assert told(bob) == []


def test_a_notice_waits_for_the_cards_that_came_before_it(casino):
    here = casino("10 10 10 9")
    shared, [ann] = here.seated(1)
    bet(ann)
    ann.on_news = Signal()
    here.host.remove(ANN)
    assert told(ann) == []
    assert told(here.visit(ANN, shared)) == [
        "The host removed you from the table. Your $1,010 in chips is kept. "
        "You can sit down again, or ask the host why."
    ]


def test_every_notice_has_a_sentence():
    assert len({sentence(GuestNotice(notice, "Ann")) for notice in Notice}) == len(Notice)


def test_the_rules_on_a_phone_give_the_payout_the_limits_and_the_clock(casino):
    here = casino(blackjack_pays="1:1", min_bet=25)
    lines = guests.terms_in_full(here.floor.seating.terms(here.floor.first_table()))
    assert {"Blackjack pays 1 to 1", "20 seconds for each choice"} < set(lines)
    assert "$25" in " ".join(lines)
