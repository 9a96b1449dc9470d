"""Personal records, the cards beside chance, and the accounts of a player's chips."""

from fractions import Fraction

import pytest

from engine.game import Rules
from engine.game.actions import Action
from engine.game.rules import PRESETS
from engine.house.history import accounts
from engine.house.history.selection import Selection
from engine.house.store import purses
from tests.history.casino import ANN, BOB, TABLE
from tests.history.test_index import BLACKJACK, PUSH, SIXTEEN_AGAINST_TEN, SPLIT_AND_DOUBLE, TWENTY_AGAINST_SIX

DAY = 24 * 3600


def overview(played):
    return played.run(played.graded().record().overview(Selection()))


def test_records(casino):
    played = casino(BLACKJACK + PUSH + SPLIT_AND_DOUBLE + TWENTY_AGAINST_SIX + SIXTEEN_AGAINST_TEN + BLACKJACK)
    played.play("", "stand", "split double stand", "stand")
    first, played.now = played.now, played.now + DAY
    played.play("stand", "")
    found = overview(played)
    assert (found.bests.biggest_win.round, found.bests.biggest_win.net) == (3, 20_00)
    assert found.bests[1:] == ((first, 45_00), 3, 3)
    assert found.costliest.round == 5


def test_a_player_who_has_only_lost_has_no_records(casino):
    played = casino(SIXTEEN_AGAINST_TEN)
    played.play("stand")
    assert overview(played).bests == (None, None, 0, 0)


def bust_chance(total, left):
    """Of a dealer who stands on all 17s. `total` is the hard total, and whether it holds an ace."""
    hard, has_ace = total
    best = hard + 10 if has_ace and hard <= 11 else hard
    if best >= 17:
        return Fraction(best > 21)
    return sum(
        Fraction(count, sum(left.values())) * bust_chance((hard + card, has_ace or card == 1), left | {card: count - 1})
        for card, count in left.items()
        if count
    )


def test_blackjacks_and_busts_are_held_against_the_cards_then_left(casino):
    played = casino(TWENTY_AGAINST_SIX + "As 9c Kh 7d " + "Tc Kd 6s 9h Js", Rules(decks=1))
    played.play("stand", "", "hit")  # only the first makes the dealer draw
    found = overview(played)
    chances = [2 * 4 * 16 / (52 * 51), 2 * 4 * 13 / (47 * 46), 2 * 3 * 12 / (43 * 42)]
    assert found.blackjacks[:3] == pytest.approx((3, 1, sum(chances)))
    left = dict.fromkeys(range(1, 10), 4) | {6: 3, 10: 14}
    assert found.dealer_busts[:3] == pytest.approx((1, 1, float(bust_chance((6, False), left))))


@pytest.mark.parametrize("preset", ["european", "spanish-21", "free-bet", "double-exposure"])
def test_a_fair_deal_is_no_surprise_in_any_game(casino, preset):
    played = casino(rules=PRESETS[preset])
    played.wander(300, choose=lambda _, prompt, __: Action.DECLINE if prompt.insurance else Action.STAND)
    found = overview(played)
    assert found.dealer_busts.tries > 240
    assert min(found.blackjacks.rarity, found.dealer_busts.rarity) > 0.002


def test_each_balance_is_its_buy_ins_and_its_result_less_what_is_on_the_table(casino, monkeypatch):
    monkeypatch.setattr(accounts, "MOST_LISTED", 2)
    played = casino(BLACKJACK + SIXTEEN_AGAINST_TEN, bankroll=100_00)
    played.share()
    played.wander(4, TABLE, (ANN, BOB))
    played.play("")
    for cents in (200_00, 300_00):
        played.house.buy_in(ANN, ANN, cents)
    played.bet(25_00)
    own, shared = overview(played).accounts
    assert (own.bought, own.result, own.on_table, own.balance) == (600_00, 15_00, 25_00, 590_00)
    assert ([each.cents for each in own.latest], own.earlier) == ([200_00, 300_00], (1, 100_00))
    assert (shared.bought, shared.on_table, shared.result) == (10_000_00, 0, played.totals(scope=purses.SHARED).net)
