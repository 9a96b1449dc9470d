"""Replaying a round, and trying a choice again."""

from collections import Counter

from engine.game import Rules
from engine.game.actions import Action
from engine.game.cards import counts
from engine.game.commands import Act
from engine.house.history.practice import Practice
from engine.house.history.replay import find
from tests.history.casino import ANN, BOB, TABLE


def replays(played, player=ANN):
    return [find(played.database, player, row.table_id, row.seq) for row in played.graded(player).rounds(player)]


def again(replay, choice=0, player=ANN):
    practice = Practice(replay, replay.round.moves(player)[choice], player, lambda _: None)
    practice.house.subscribe(player, lambda _: None)
    return practice


def finish(practice, player=ANN):
    while prompt := practice.house.table(player).prompt_for(player):
        practice.house.submit(player, Act(player, prompt.id, Action.DECLINE if prompt.insurance else Action.STAND))
    return practice.house.table(player)


def test_a_replay_shows_each_card_in_turn_and_the_hole_last(casino):
    played = casino("Tc Kd 2s 9h 5d")
    played.play("hit stand")
    (replay,) = replays(played)
    tables = [moment.step.table for moment in replay.moments]
    assert [(len(table.spots[0].hands[0].cards), len(table.dealer.cards)) for table in tables] == [
        *((0, 0), (1, 0), (1, 1), (2, 1), (2, 1)),  # the bet, and the deal
        *((2, 1), (2, 1), (3, 1), (3, 1)),  # the peek, the hit, its card, the stand
        *((3, 2), (3, 2)),
    ]
    moves = [moment.move for moment in replay.moments if moment.move]
    assert [(move.action, move.position.decision.cards, sum(move.position.unseen)) for move in moves] == [
        (Action.HIT, (10, 2), 309),
        (Action.STAND, (10, 2, 5), 308),
    ]


def test_only_a_finished_round_of_ones_own_can_be_replayed(casino):
    played = casino("Tc Kd Qs 9h " * 3)
    played.play("stand", "stand")
    played.bet()
    first, second = (row.seq for row in played.graded().rounds())
    every = range(played.house.table(ANN).seq + 2)
    assert [seq for seq in every if find(played.database, ANN, ANN, seq)] == [first, second]
    assert not any(find(played.database, BOB, ANN, seq) for seq in every)
    assert [[each.before, each.after] for each in replays(played)] == [
        [None, (ANN, second)],
        [(ANN, first), None],
    ]


def test_a_second_try_has_new_cards_and_leaves_no_trace(casino):
    played = casino("Tc Kd 6s 9h")
    played.play("stand")
    practice, changes = again(replays(played)[0]), played.database.connection.total_changes
    holes = Counter()
    for _ in range(120):
        table = finish(practice)
        assert (table.spots[0].hands[0].cards, table.dealer.cards[0]) == (("Tc", "6s"), "Kd")
        holes[table.dealer.points[1]] += 1
        practice.deal()
    assert 1 not in holes, "the dealer had peeked"
    assert len(holes) >= 7
    assert played.database.connection.total_changes == changes


def test_insurance_can_be_tried_again_against_a_blackjack(casino):
    played = casino("Tc Ad 6s 9h")
    played.play("decline stand")
    practice, blackjacks = again(replays(played)[0]), set()
    for _ in range(60):
        blackjacks.add(finish(practice).dealer.blackjack)
        practice.deal()
    assert blackjacks == {True, False}


def test_every_choice_at_a_shared_table_can_be_played_out_again(casino):
    played = casino(rules=Rules(decks=1, penetration=0.9))
    played.share()
    played.wander(40, TABLE, (ANN, BOB))
    tried = 0
    for replay in replays(played, BOB):
        for choice, move in enumerate(replay.round.moves(BOB)):
            practice = again(replay, choice, BOB)
            table = practice.house.table(BOB)
            prompt = table.prompt_for(BOB)
            assert table.decision(prompt.spot, prompt.hand) == move.position.decision
            shoe = practice.house._state(BOB).shoe.order
            hidden = [*shoe[table.dealt :], shoe[table.hole]]
            assert counts(hidden) == move.position.unseen
            assert not finish(practice, BOB).in_round
            practice.close()
            tried += 1
    assert tried > 30
