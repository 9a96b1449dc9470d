"""Spanish 21, Free Bet and Double Exposure in the history, its file, a replay, a second try and a shoe's proof."""

import pytest

from engine.analysis.strategy.chart import Square, squares_of
from engine.game import Rules
from engine.game.wager import Wager
from engine.house.history.audit import story
from engine.house.history.selection import WIDEST_RULES, Selection
from engine.house.play.house import NewShoe
from tests.history import verifier
from tests.history.casino import ANN
from tests.history.test_audit import retired_shoes
from tests.history.test_index import exported
from tests.history.test_replay import again, finish, replays
from ui.pages.history.captions import caption, choice
from ui.words import history as words
from ui.words.results import total

SPANISH = Rules.preset("spanish-21", redouble=True, match_the_dealer=True)
FREE_BET, EXPOSED = Rules.preset("free-bet"), Rules.preset("double-exposure")


def columns(played, *names):
    return [tuple(row[name] for name in names) for row in exported(played.graded())]


def said(replay):
    return [words for moment in replay.moments if (words := caption(moment.step, ANN, str))]


def test_a_bonus_a_rescue_and_a_match_are_named(casino):
    played = casino("6s 6s 8s Ks 7s " + "2h 9d 3c Ks 2d 6h", SPANISH)
    played.place(Wager(10_00, match=5_00))
    played.act("hit")
    played.play("double double surrender")
    assert columns(played, "game", "staked", "net", "side_bets", "bonuses", "actions", "outcomes") == [
        ("spanish-21", "10.00", "75.00", "45.00", "spades-678", "hit", "win"),
        ("spanish-21", "40.00", "-20.00", "0.00", "", "double double surrender", "surrender"),
    ]
    bonus, rescue = played.rounds()
    assert (total(bonus.hands[0]), words.actions(rescue)) == ("Spades 6-7-8", "Double, redouble, rescue")
    assert said(replays(played)[1])[1:4] == ["You doubled", "You redoubled", "You rescued"]
    assert choice(replays(played)[1].round.moves(ANN)[2], None) == "You rescued here"


def test_free_bets_are_no_part_of_the_stake_and_a_22_pushes(casino):
    played = casino("8s 6d 8h Tc 3c Td Ks 6h", FREE_BET)
    played.play("split double stand")
    assert columns(played, "staked", "free_bets", "net", "outcomes") == [("10.00", "20.00", "0.00", "push | push")]
    (row,), (replay,) = played.rounds(kind="pushed"), replays(played)
    assert (words.actions(row), words.dealer(row)) == ("Free split, free double, stand", "Dealer: 22 pushes")
    assert said(replay)[1:3] == ["You split for free", "You doubled for free"]
    assert played.run(played.record().overview(Selection())).dealer_busts[:2] == (1, 0)


def test_each_game_keeps_its_own_mistakes(casino):
    played = casino("Ts 6c Qh Td 9s")
    played.play("hit")
    played.house.submit(ANN, NewShoe(EXPOSED))
    played.wander(15)
    found = played.run(played.graded().record().overview(Selection()))
    assert (found.games, list(found.squares["blackjack"])) == (
        ["blackjack", "double-exposure"],
        [Square("pairs", 10, 6)],
    )
    assert played.run(played.historian.missed_squares(ANN)).keys() == {Square("pairs", 10, 6)}
    chosen = Selection.parse(Selection(kind=next(iter(found.squares["double-exposure"])), game="double-exposure").query)
    assert 0 < played.run(played.record().listing(chosen)).count < played.totals(game=chosen.game).rounds == 15


@pytest.mark.parametrize("rules", [SPANISH, FREE_BET, EXPOSED], ids=lambda rules: rules.game)
def test_any_round_adds_up_can_be_tried_again_and_is_proved(casino, rules):
    played = casino(rules=rules)
    played.wander(60)
    assert played.graded().totals().net == played.winnings()
    mistakes = played.run(played.record().overview(Selection())).squares[rules.game]
    assert set(mistakes) - {None} <= set(squares_of(WIDEST_RULES[rules.game]))
    for replay in replays(played)[:25]:
        for number, move in enumerate(replay.round.moves(ANN)):
            practice = again(replay, number)
            table = practice.house.table(ANN)
            prompt = table.prompt_for(ANN)
            assert (table.decision(prompt.spot, prompt.hand), table.unseen) == (
                move.position.decision,
                move.position.unseen,
            )
            assert set(finish(practice).dealer.cards) <= set(rules.pack)
            practice.close()
    shoe = next(retired_shoes(played.database, ANN))
    audit = story(played.database, shoe["fingerprint"], ANN).audit
    pack = verifier.SPANISH_PACK if rules is SPANISH else verifier.PACK
    assert audit.fair and [card.dealt for card in audit.drawn] == shoe["dealt"]
    assert list(audit.order) == verifier.order(bytes.fromhex(shoe["secret_hex"]), 6, pack=pack)
