"""What a display shows and what a phone is told, with no browser."""

from dataclasses import replace

from engine.game import Rules
from engine.game.stack import parse_stack
from engine.house.floor.gate import ClosedReason
from engine.house.floor.table_state import TableWait
from engine.house.room.guests import Notice
from engine.house.screens.display import REST_SECONDS, Display
from engine.house.screens.guest_messages import BeingMoved, TimeRanOut
from engine.house.screens.phone import LINGER_SECONDS, Phone
from engine.house.screens.venue import SharedVenue
from engine.house.signals import Signal
from tests.house.casino import PLAYERS, act, bet, watching
from tests.house.test_final import PUSHES, begun, qualified, stand
from ui.words.room import phone_message

ANN, BOB, CAT, DEE = PLAYERS[:4]
BROWSER = 2**33


class Television:
    """A display as its page drives it, with every step shown at once."""

    def __init__(self, here, shared=None, trusted=True):
        self.display = Display(here.floor, shared or here.floor.first_table(), BROWSER, trusted=trusted)
        self.time = 0
        self.follow(self.display.scene)

    def follow(self, scene):
        self.visit = watching(*scene)

    def after(self, seconds=0, dealing=False):
        self.time += seconds
        self.display.steer(self.follow, dealing=dealing, pace=1, now=self.time)
        return self.display.view(self.visit)


class Pocket:
    """A phone as its page drives it, with every step shown at once."""

    def __init__(self, here, player, code):
        self.here, self.phone = here, Phone(here.reception, player, here.reception.door_for(player, code, "phone"))
        self.visit, self.time = here.visit(player, self.phone.shared), 0

    def after(self, seconds=LINGER_SECONDS):
        self.time += seconds
        if self.phone.steer(self.visit, pace=1, now=self.time):
            self.visit = self.here.visit(self.phone.player, self.phone.shared)
        self.visit.gather_messages()
        return self.phone.view(self.visit)

    @property
    def notices(self):
        return tuple(message.notice for message in self.visit.messages)


def test_bots_play_to_an_empty_table_without_the_solver_and_rest_between_rounds(casino):
    here = casino()
    assert here.house.charts(Rules()) is None
    tv = Television(here)
    assert (tv.after().bots, tv.visit.table.round, len(tv.visit.table.spots)) == (True, 1, 4)
    tv.after(10, dealing=True)
    tv.after(REST_SECONDS - 0.1)
    assert tv.visit.table.round == 1
    tv.after(0.2)
    assert (tv.visit.table.round, here.rows("events")) == (2, 1)
    houses = set()
    for _ in range(40):
        tv.after(REST_SECONDS + 1)
        houses.add(tv.visit.house)
    assert len(houses) > 1  # a finished shoe's store is thrown away
    here.floor.change([tv.display.shared], paused=True)
    assert (tv.after().bots, tv.after().state.shut) == (False, ClosedReason.PAUSED)


def test_bots_finish_their_round_for_a_guest_unless_a_real_one_has_begun(casino):
    here = casino("10 7 9 10")
    tv = Television(here)
    tv.after()
    _, [ann] = here.seated(1)
    view = tv.after(dealing=True)
    assert (view.bots, view.empty) == (True, False)
    bet(ann)
    view = tv.after(dealing=True)
    assert (view.bots, view.state.waiting, tv.visit.table) == (False, TableWait("move", (ANN,)), ann.table)


def test_a_display_lends_its_controls_to_a_walk_up_guest_only_while_they_sit(casino):
    here = casino()
    tv, onlooker = Television(here), Television(here, trusted=False)
    assert [(each.after().invites, each.after().may_walk_up) for each in (tv, onlooker)] == [(True,) * 2, (False,) * 2]
    here.reception.walk_up(tv.display.shared, BROWSER)
    assert not tv.after(dealing=True).may_walk_up
    guest = tv.visit.player
    assert here.floor.guests.name(guest) == "Guest 1"
    assert SharedVenue(here.reception, tv.display.shared, guest).allows_coach()
    here.reception.leave(guest)
    assert (tv.after().may_walk_up, tv.visit.player) == (True, None)


def test_every_display_shows_the_final_table_and_a_finalists_phone_goes_to_it(casino):
    here = qualified(casino, PUSHES)
    second = here.floor.tables[2]
    tv, phone = Television(here, second), Pocket(here, BOB, second.settings.code)
    assert (tv.after().state.shut, tv.after().invites, tv.visit.table_id) == (ClosedReason.BEFORE_FINAL, False, 2)
    cat, _, _ = begun(here)
    state = tv.after().state
    assert (tv.visit.table_id, state.final_hand, state.waiting) == (1, (1, 2), TableWait("turn-to-bet", (CAT,)))
    view, venue = phone.after(), SharedVenue(here.reception, here.floor.first_table(), BOB)
    assert (view.table, phone.notices, view.sit_out, view.state.seconds) == (1, (Notice.FINALIST,), None, None)
    assert venue.shut()
    bet(cat)
    assert (venue.shut(), phone.after().state.seconds) == ("", 60)


def message(pocket):
    view, floor = pocket.after(), pocket.here.floor
    return phone_message(view, pocket.visit, floor.guests.name, floor.night)


def test_finalists_are_called_by_their_phones_and_a_guest_at_another_table_watches_the_final(casino):
    here = casino()
    here.house.defaults = replace(here.defaults, stack=parse_stack("10 " * 7 + "9", Rules()))
    here.start_night(final_seats=2)
    second, visits = here.seated(3, here.floor.open_table())
    here.host.call_last_hand()
    for visit, stake in zip(visits, ("10", "20", "30"), strict=True):
        bet(visit, stake)
    stand(visits)
    third, finalist = (Pocket(here, player, second.settings.code) for player in (ANN, BOB))
    assert message(finalist) == "You win $20 · You are in the final! It begins in a moment, at table 1"
    assert message(third) == "You win $10 · The final table is about to begin"
    begun(here)
    third.after()
    assert (message(third), third.visit.table_id, third.after().way_in) == ("Hand 1 of 5 · Player 2 to bet", 1, None)


def test_a_phone_says_what_its_clock_is_for_and_its_place_in_the_queue(casino):
    here = casino(PUSHES * 2)
    shared, visits = here.seated(7)
    for visit in visits:
        bet(visit)
    stand(visits)
    bet(visits[1])
    here.join(shared, PLAYERS[7])
    seated, queueing = (Pocket(here, player, shared.settings.code) for player in (ANN, PLAYERS[7]))
    assert message(seated).endswith(" · Place your bet · 20s") and "Push" in message(seated)
    assert message(queueing) == "The table is full. You are number 1 in the queue"


def test_a_phone_follows_a_moved_guest_once_they_have_read_their_hand_and_after_a_reload(casino):
    here = casino("10 10 10 9")
    first, second = here.floor.first_table(), here.floor.open_table()
    phone = Pocket(here, ANN, first.settings.code)
    assert (phone.after().way_in, phone.after().table) == ("sit", 1)
    phone.phone.join("Ann")
    bet(phone.visit)
    here.host.move(ANN, second)
    assert (phone.after().seated, phone.visit.messages) == (True, (BeingMoved(2),))
    act(phone.visit, "stand")
    assert (phone.after(LINGER_SECONDS - 1).way_in, phone.visit.table_id) == (None, 1)
    for each in (phone, Pocket(here, ANN, first.settings.code)):
        view = each.after(1)
        assert (view.table, view.seated, each.notices, each.visit.balance) == (2, True, (Notice.MOVED,), 1010_00)
    third = here.floor.open_table()
    view = Pocket(here, ANN, third.settings.code).after()
    assert (view.table, view.way_in) == (3, "sit")


def test_a_phone_at_a_closed_table_shows_the_chips_and_leads_to_another(casino):
    here = casino("10 10 10 9")
    here.floor.first_table()
    second, [ann] = here.seated(1, here.floor.open_table())
    bet(ann)
    phone = Pocket(here, ANN, second.settings.code)
    here.host.close_table(second)
    for each in (phone, Pocket(here, ANN, second.settings.code)):
        view = each.after()
        assert (each.notices, view.chips, view.way_in) == ((Notice.CLOSED,), 1010_00, "elsewhere")
    phone.phone.join("Ann", anywhere=True)
    view = phone.after(0)
    assert (view.table, view.seated, phone.notices) == (1, True, ())


def test_a_phone_in_a_queue_knows_its_place_and_of_a_free_seat_elsewhere(casino):
    here = casino()
    first, _ = here.seated(8)
    phones = [Pocket(here, PLAYERS[8], first.settings.code), Pocket(here, PLAYERS[9], here.floor.room.code)]
    for phone, name in zip(phones, ("Ninth", "Tenth"), strict=True):
        assert phone.after().way_in == "queue"
        phone.phone.join(name)
    assert [(each.after().queue_place, each.after().table) for each in phones] == [(2, 1), (3, None)]
    assert [phones[0].phone.has_news() for _ in range(2)] == [True, False]
    here.floor.open_table()
    assert (phones[0].phone.has_news(), phones[0].after().free_table) == (True, 2)
    assert (phones[1].after().seated, phones[1].after().table) == (True, 2)


def test_a_phone_shows_the_clock_only_to_those_awaited_and_warns_after_a_timeout(casino):
    here = casino("10 10 10 9")
    shared, [ann, _] = here.seated(2)
    phones = [Pocket(here, player, shared.settings.code) for player in (ANN, BOB)]
    bet(ann)
    views = [phone.after() for phone in phones]
    assert [(view.state.seconds, view.sit_out, view.take_back) for view in views] == [(None, None, 1), (20, 1, None)]
    here.wait(20)
    assert [TimeRanOut(2) in phone.visit.messages for phone in phones] == [False, True]


def test_a_bet_that_is_being_made_is_kept_while_another_guests_is_still_to_be_shown(casino):
    here = casino()
    _, [ann, bob] = here.seated(2)
    bob.on_news = Signal()
    bet(ann)
    bob.change_slip(lambda slip: slip.type("75"))
    bob.advance()
    assert (bob.phase, bob.slip.total) == ("betting", 75_00)
