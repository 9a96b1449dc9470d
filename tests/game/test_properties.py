"""What holds for any rules and any play, with up to seven spots and shoes that run dry."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.game import Rules
from engine.game.actions import Action
from engine.game.cards import PACK, counts
from engine.game.commands import Act, Leave, Sit, SitOut, Timeout
from engine.game.decide import decide
from engine.game.events import CardDealt, HoleShown, Refilled
from engine.game.refusal import Refused
from engine.game.shoe import Shoe
from engine.game.side_bets import side_bets_of
from engine.game.wager import Wager
from tests.game.any_rules import any_rules
from tests.game.script import ScriptedTable

SEATINGS = [{1: (0,)}, {1: (0, 1, 2)}, {1: (0, 1, 2), 2: (3, 4, 5), 3: (6,)}, {n + 1: (n,) for n in range(7)}]


def any_wager(rules, most, rng):
    wager = Wager(rng.randint(rules.min_bet, most) * 100)
    for bet in side_bets_of(rules):
        wager = wager.with_side(bet, rng.choice([0, 100, wager.main]))
    return wager


def make_a_move(game, rng):
    table = game.table
    player = rng.choice(table.awaited or [seat.player for seat in table.seats])
    if rng.random() < 0.03:
        game.submit(rng.choice([Timeout(), Leave(player)]))
    elif table.in_round:
        offered = sorted(game.offered(player))
        game.act(Action.SPLIT if Action.SPLIT in offered else rng.choice(offered), player)
    else:
        spots = len(table.seat(player).spots)
        most = min(table.rules.max_bet, game.funds[player] // 100 // spots // (1 + len(side_bets_of(table.rules))))
        if most >= table.rules.min_bet:
            wagers = [any_wager(table.rules, most, rng) for _ in range(spots)]
            if spots > 1 and rng.random() < 0.3:
                wagers[rng.randrange(spots)] = Wager()
            game.place(*wagers, player=player)
        else:
            game.submit(SitOut(player, table.round + 1))


def check_that_exactly_the_offered_actions_are_accepted(game):
    for prompt in game.table.prompts:
        offered = game.offered(prompt.player)
        assert len(offered) >= 2
        for action in Action:
            command = Act(prompt.player, prompt.id, action)
            if action in offered:
                assert decide(game.table, command, game.shoe, game.funds)[0].event.action is action
            else:
                with pytest.raises(Refused):
                    decide(game.table, command, game.shoe, game.funds)


def check_the_cards(game, shoe_events):
    table, shoe = game.table, Counter(game.rules.pack * game.rules.decks)
    shown = [event.card for event in shoe_events if isinstance(event, CardDealt | HoleShown)]
    on_felt = [card for spot in table.spots for hand in spot.hands for card in hand.cards] + list(table.dealer.cards)
    refills = [event for event in shoe_events if isinstance(event, Refilled)]
    packs = sum(event.fresh_pack for event in refills)
    assert table.dealt == len(shown) + (table.hole is not None)
    if shown:
        assert Counter(on_felt) == Counter(shown[table.discards :])
        assert Counter(on_felt) <= shoe + Counter(game.rules.pack * packs)
    still_there = shoe + Counter(game.rules.pack * packs) - Counter(on_felt if refills and table.discards else shown)
    assert table.unseen == counts(still_there.elements())
    assert table.unseen_cards == still_there


def play_on(rules, seats, bankroll, seed, moves):
    """Play at random, checking everything after each move. Returns all the events."""
    rng = random.Random(seed)
    game = ScriptedTable(rules, seats=seats, bankroll=bankroll, secret=rng.randbytes(8))
    shoe_start, results, settled = 0, Counter(), 0
    for _ in range(moves):
        for player, spots in seats.items():
            if not game.table.seat(player):
                game.submit(Sit(player, spots))
        make_a_move(game, rng)
        table = game.table
        check_that_exactly_the_offered_actions_are_accepted(game)
        check_the_cards(game, game.events[shoe_start:])
        assert min(game.funds.values()) >= 0
        assert table.in_round == bool(table.prompts)
        if not table.in_round and table.round > settled:
            settled = table.round
            for spot in table.spots:
                results[spot.player] += spot.net
        if not table.in_round:
            waiting = {seat.player: seat.staked for seat in table.seats}
            assert {p: game.funds[p] + waiting.get(p, 0) - bankroll for p in seats} == {p: results[p] for p in seats}
        if not table.fingerprint:
            shoe_start = len(game.events)
            game.reshuffle(rng.randbytes(8))
    return game.events


@settings(max_examples=60)
@given(any_rules(), st.sampled_from(SEATINGS), st.sampled_from([120_00, 300_00, 10**9]), st.integers(0, 10**6))
def test_cards_and_money_are_conserved(rules, seats, bankroll, seed):
    assert any(isinstance(event, CardDealt) for event in play_on(rules, seats, bankroll, seed, moves=80))


def test_the_same_holds_when_the_shoe_runs_dry():
    events = play_on(Rules(decks=1, penetration=0.9), SEATINGS[3], 10**9, seed=1, moves=600)
    assert sum(isinstance(event, Refilled) for event in events) >= 5


@pytest.mark.parametrize(("upcard", "blackjack_ranks"), [("9h", ""), ("Kh", "A"), ("Ah", "TJQK")])
def test_the_unseen_cards_make_no_difference_to_what_is_shown(upcard, blackjack_ranks):
    """Every hole card looks the same until the player stands, but for those that a peek must show."""
    top, shown = ["Ts", upcard, "6d"], {}
    for hole in (card for card in PACK if card not in top):
        rest = [card for card in PACK if card not in (*top, hole)]
        game = ScriptedTable(
            Rules(decks=1), shoe=Shoe(b"s", (*top, hole, *random.Random(hole).sample(rest, len(rest))))
        )
        game.bet()
        if Action.DECLINE in game.offered():
            shown.setdefault("before the peek", set()).add((tuple(game.events), game.table))
            game.act("decline")
        assert game.table.in_round == (hole[0] not in blackjack_ranks)
        if game.table.in_round:
            shown.setdefault("after it", set()).add((tuple(game.events), game.table))
    assert [len(views) for views in shown.values()] == ([1, 1] if upcard == "Ah" else [1])
