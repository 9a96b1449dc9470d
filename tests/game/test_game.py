"""`Game`, as a program that plays uses it."""

import copy
import pickle
import random

import pytest

from engine.game import Game, Rules

GAMES = [Rules.preset(name) for name in ("classic", "european", "spanish-21", "free-bet", "double-exposure")]


def on_view(game):
    return game.hand, game.upcard, game.offered, game.hands, game.dealer, game.unseen, game.balance, repr(game)


def wander(game, rounds):
    choices, seen = random.Random(0), []
    for _ in range(rounds):
        game.deal(10)
        while game.offered:
            game.act(choices.choice(game.offered))
        seen.append(on_view(game))
    return seen


@pytest.mark.parametrize(
    ("preset", "stack", "actions", "won"),
    [
        ("classic", "A 9 K 7", "", 15_00),
        ("classic", "8 6 8 10 3 K 9 10", "split double stand", 30_00),
        ("classic", "10 A 9 K", "insure", 0),
        ("strip", "10 10 6 9", "surrender", -5_00),
        ("spanish-21", "6s 9 7s K 8s", "hit", 30_00),
        ("spanish-21", "6 9 5 K 2", "double surrender", -10_00),
        ("free-bet", "6 9 5 K 2", "double", -10_00),
        ("free-bet", "10 6 10 6 10", "stand", 0),
        ("double-exposure", "10 10 9 9", "stand", -10_00),
    ],
)
def test_a_round_is_paid_to_the_cent(preset, stack, actions, won):
    game = Game(Rules.preset(preset), stack=stack)
    game.deal(10)
    for action in actions.split():
        game.act(action)
    assert (game.offered, game.balance) == (set(), 1000_00 + won)


def test_side_bets_and_amounts_as_people_write_them():
    game = Game(Rules.preset("casino"), bankroll="$2,000", stack=["Kh", "9s", "Kh", "9c"])
    game.deal(25.0, {"pairs": "$5", "21+3": 0})
    assert game.balance == (2000 - 25 + 5 * 25) * 100


def test_double_exposure_shows_both_of_the_dealers_cards():
    game = Game(Rules.preset("double-exposure"), stack="2 10 3 6")
    game.deal(10)
    assert (game.hand, game.upcard, sum(game.unseen)) == ((2, 3), (10, 6), 312 - 4)


@pytest.mark.parametrize("rules", GAMES)
def test_a_seed_repeats_across_shuffles_and_a_copy_plays_on_alike(rules):
    game = Game(rules, seed=7, bankroll=10_000)
    first = wander(game, 100)
    assert first == wander(Game(rules, seed=7, bankroll=10_000), 100)
    assert first[:3] != wander(Game(rules, seed=8, bankroll=10_000), 3)
    assert rules.full_shoe in [seen[5] for seen in first]
    assert wander(copy.copy(game), 3) == wander(copy.deepcopy(game), 3) == wander(game, 3)


def test_without_a_seed_the_shoes_differ():
    assert wander(Game(Rules()), 8) != wander(Game(Rules()), 8)


def test_nothing_public_depends_on_the_hole_card_or_the_next_card():
    games = [Game(Rules(), seed, stack=f"10s 9h 6d {hidden}") for seed, hidden in enumerate(("2c Ah", "Kc 5h"))]
    for game in games:
        game.deal(10)
    public = [name for name in dir(games[0]) if not name.startswith("_") and name not in ("deal", "act")]
    assert [getattr(games[0], name) for name in public] == [getattr(games[1], name) for name in public]
    assert pickle.dumps(on_view(games[0])) == pickle.dumps(on_view(games[1]))
    assert games[0].unseen == (24, 24, 24, 24, 24, 23, 24, 24, 23, 95)


@pytest.mark.parametrize(
    ("dealt", "mistake", "cause"),
    [
        (False, lambda game: game.act("hit"), "Deal first"),
        (False, lambda game: game.deal(1), r"minimum bet is \$5"),
        (False, lambda game: game.deal(20), "Not enough chips"),
        (False, lambda game: game.deal(7.5), "bet: Whole dollars only"),
        (False, lambda game: game.deal(-10), "negative"),
        (False, lambda game: game.deal(None), "not a number"),
        (False, lambda game: game.deal(5, {"pairs": 5}), "does not take Perfect Pairs"),
        (False, lambda game: game.deal(5, {"lucky": 5}), "side bet must be"),
        (True, lambda game: game.deal(5), "Finish this round first. The actions on offer are hit, stand."),
        (True, lambda game: game.act("split"), "Split is not on offer"),
        (True, lambda game: game.act("double"), "Not enough chips to double"),
        (True, lambda game: game.act("twist"), "'twist' is not an action"),
        (True, lambda game: game.act(["hit"]), "is not an action"),
    ],
)
def test_a_mistake_names_its_cause_and_changes_nothing(dealt, mistake, cause):
    game, twin = (Game(Rules(), seed=1, bankroll=15, stack="10 9 2 7") for _ in range(2))
    if dealt:
        game.deal(10), twin.deal(10)
    with pytest.raises(ValueError, match=cause):
        mistake(game)
    assert vars(game) == vars(twin)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Rules(decks=9), "decks: the most is 8, not 9."),
        (lambda: Rules.preset("strip", deck=2), "“deck” is not a rule. Did you mean decks?"),
        (lambda: Rules.preset("spanish"), "“spanish” is not a preset. Did you mean spanish-21?"),
        (lambda: Rules.preset("european", surrender="late"), "Late surrender needs a dealer who peeks at a hole card."),
        (lambda: Game(Rules(), bankroll=0), "bankroll: The amount must be more than $0."),
    ],
)
def test_a_mistake_in_setting_up_is_one_plain_sentence(make, message):
    with pytest.raises(ValueError) as raised:
        make()
    assert str(raised.value) == message
