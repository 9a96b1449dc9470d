"""The simulator's own shoes, replayed through the table's engine: the same cards and cents in every round."""

import random
from collections import Counter
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis.counting.deviations import Deviation, counter_insures, counter_plays
from engine.analysis.counting.method import DeckEstimate
from engine.analysis.counting.systems import SYSTEMS, Rounding, own_system
from engine.analysis.simulator.plan import COUNTS, Plan, RampStep
from engine.analysis.simulator.playbook import card_codes, write_playbook
from engine.analysis.simulator.rounds import play
from engine.analysis.simulator.shuffling import new_shoes
from engine.analysis.strategy.chart import Cell, Chart, squares_of
from engine.game import Rules
from engine.game.actions import Action
from engine.game.bonuses import TRIOS, Bonus
from engine.game.cards import counts
from engine.game.commands import Shuffle, SitOut
from engine.game.events import Acted, Outcome, Refilled, Settled
from engine.game.rules import PRESETS
from tests.game.any_rules import FIELDS, any_rules
from tests.game.script import ScriptedTable

PLAYS = [Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER]
ME = 9
WIDE_TAGS = own_system((-5, 3, 3.5, 4, 5, 4.5, 2, 0.5, -1, -4))
UNBALANCED_NO_ACES = own_system((0, 0.5, 1, 1.5, 1.5, 1, 0.5, 0, 0, -1))


@dataclass
class DealtShoe:
    """The kernel's cards as the table's `Shoe`. Each refill must hold just what the table's own would."""

    order: tuple
    refills: tuple
    pack: tuple
    secret: bytes = b""

    def batch(self, position, discards):
        beyond = position - len(self.order)
        if beyond < 0:
            return self.order, position
        if beyond < discards:
            cards, index, expected = self.refills[:discards], beyond, self.order[:discards]
        else:
            index = (beyond - discards) % len(self.pack)
            cards, expected = self.refills[beyond - index :][: len(self.pack)], self.pack
        assert counts(cards) == counts(expected)
        return cards, index

    def card(self, position, discards):
        cards, index = self.batch(position, discards)
        return cards[index]


def any_strategy(rules, others, dice, insure_from, eager):
    """A random chart and indices reach corners that good play never does."""

    def values(actions):
        return {action: dice.random() + eager.get(action, 0) for action in actions}

    def cell(place):
        longer = {cards: values(PLAYS[:2]) for cards in range(3, 7 if rules.game == "spanish-21" else rules.charlie)}
        bonuses = [bonus for trio in TRIOS.values() for bonus in trio if rules.game == "spanish-21"]
        return Cell(values(PLAYS), longer, {bonus: values(PLAYS) for bonus in bonuses}, "doubled" in place.section)

    squares = squares_of(rules)
    cells = {place: cell(place) for place in squares}
    chart = Chart(cells, rules.charlie)
    listed = [Deviation(place, dice.randint(-3, 3), *dice.sample(PLAYS, 2)) for place in dice.choices(squares, k=400)]
    listed.append(Deviation(None, insure_from, Action.INSURE, Action.DECLINE))
    system = dice.choice([*SYSTEMS.values(), WIDE_TAGS, UNBALANCED_NO_ACES, None]) if rules.countable else None
    bet, spots = rules.min_bet * 100, sorted(dice.randint(1, min(3, 7 - others)) for _ in range(3))
    plan = Plan(rules=rules, bet=bet, spots=spots[0], others=others, system=system)
    if system:
        fresh = plan.count_at(rules.full_shoe)
        plan = replace(
            plan,
            rounding=dice.choice(list(Rounding)),
            deck_estimate=dice.choice(list(DeckEstimate)),
            ace_side_count=bool(system.ace_weight) and dice.random() < 0.7,
            ramp=(RampStep(fresh, bet, spots[1]), RampStep(fresh + 2, rules.max_bet * 100, spots[2])),
            sit_out_below=dice.choice([None, fresh, fresh + 1]) if others else None,
            leave_below=dice.choice([None, None, fresh - 3]),
            deviations=tuple(listed) if dice.random() < 0.8 else (),
        )
    return plan, chart


def kernel_shoes(plan, chart, seed, rounds, only=None):
    """Yield each shoe, with the cents won for a dollar, the cards dealt and the count of each of its rounds."""
    book, size = write_playbook(plan, chart), plan.rules.shoe_size
    faces = {code: card for card, code in reversed(card_codes(plan.rules).items())}
    shoes, played, last = new_shoes(book, seed, [0]), [], None
    shoe = shoes[0]
    if only:
        shoe["cards"][:size] = np.resize(only, size)
    for _ in range(rounds):
        before = shoe["by_count"].copy()
        play(book, shoes, 1)
        if played and shoe["length"] == 1:
            yield last, played
            played = []
        added = shoe["by_count"] - before
        (level,) = np.flatnonzero(added[:, 0])
        played.append((added[level, 1], shoe["dealt"], COUNTS[level]))
        cards = [faces[code] for code in shoe["cards"][: max(size, shoe["ready"])]]
        last = DealtShoe(tuple(cards[:size]), tuple(cards[size:]), plan.rules.pack)
    yield last, played


def table_round(game, plan, chart):
    """Play a round at the table, and return what `kernel_shoes` gives for one."""
    before, at = game.funds[ME], plan.count_at(game.table.unseen)
    assert not plan.leaves_at(at), "the counter would have left"
    if plan.bet_at(at):
        game.bet(plan.bet_at(at), ME, plan.spots_at(at))
    else:
        game.submit(SitOut(ME, game.table.round + 1))
    for other in range(plan.others):
        game.bet(plan.bet, other + 1)
    while game.table.prompts:
        prompt = game.table.prompts[0]
        count = plan.method.count(plan.rules.decks, game.table.unseen).exact if plan.method else 0
        count = max(count, COUNTS[0])
        offered, listed = game.offered(prompt.player), plan.deviations if prompt.player == ME else ()
        if prompt.insurance:
            (yes,) = offered - {Action.DECLINE}
            action = yes if counter_insures(count, listed) else Action.DECLINE
        else:
            action = counter_plays(game.table.decision(prompt.spot, prompt.hand), offered, count, chart, listed)
        game.act(action, prompt.player)
    return Fraction(game.funds[ME] - before, plan.bet_at(at) // 100 or 1), game.table.dealt, at


def compare(rules, others, seed, rounds, only=None, insure_from=0, eager=None):
    """Return what happened at the table, so that a test can show that it covered what it meant to."""
    plan, chart = any_strategy(rules, others, random.Random(f"{seed} {rules}"), insure_from, eager or {})
    seats = {ME: tuple(range(others, min(others + 3, 7)))} | {other + 1: (other,) for other in range(others)}
    game, seen = ScriptedTable(rules, seats=seats, bankroll=10**12), Counter()
    for shoe, played in kernel_shoes(plan, chart, seed, rounds, only):
        game.submit(Shuffle(rules, "fingerprint"))
        game.shoe = shoe
        for expected in played:
            assert game.table.fingerprint, "the table would have shuffled"
            assert table_round(game, plan, chart) == expected
            seen[f"{len(game.table.spots_of(ME))} spots"] += 1
            for hand in (hand for spot in game.table.spots_of(ME) for hand in spot.hands):
                seen[hand.doubles, hand.outcome] += 1
                seen["free", hand.outcome] += not hand.stake
            seen[game.table.finish] += 1
            seen["four hands"] += any(len(spot.hands) == 4 for spot in game.table.spots)
        seen[plan.system.name if plan.system else "no count"] += 1
        seen.update([plan.deck_estimate, *(["side count"] if plan.ace_side_count else [])])
        rounds -= len(played)
        if rounds and game.table.fingerprint:
            assert plan.leaves_at(plan.count_at(game.table.unseen)), "the table would have dealt on"
            seen["left"] += 1
    seen.update(event.action for event in game.events if isinstance(event, Acted) and event.player == ME)
    seen.update("pack" if event.fresh_pack else "discards" for event in game.events if isinstance(event, Refilled))
    seen.update(event.outcome for event in game.events if isinstance(event, Settled) and event.player == ME)
    seen.update(event.bonus for event in game.events if isinstance(event, Settled) and event.player == ME)
    seen["token"] = sum(isinstance(event, Acted) and event.token > 0 for event in game.events)
    return +seen


def test_every_rule_is_varied():
    assert set(FIELDS) == {field.name for field in fields(Rules)}


def test_any_rules():
    seen = Counter()

    @settings(max_examples=80)
    @given(any_rules(), st.sampled_from([0, 0, 1, 2, 6]), st.integers(0, 2**32))
    def check(rules, others, seed):
        seen.update(compare(rules, others, seed, rounds=90 // (others + 1)))

    check()
    assert set(seen) >= {*PLAYS, Action.INSURE, Action.DECLINE, "left", "no count", "Wong Halves", "KO", WIDE_TAGS.name}
    assert set(seen) >= {"0 spots", "1 spots", "2 spots", "3 spots", "side count", *DeckEstimate}


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(surrender="late", hit_split_aces=False, charlie=7)])
def test_the_presets_and_the_rules_with_most_kinds_of_hand(rules):
    assert compare(rules, others=0, seed=1, rounds=40)


def test_shoes_that_run_dry():
    seen = Counter()
    for seed in range(10):
        seen += compare(Rules(decks=1, penetration=0.9, hole_card=("peek", "none")[seed % 2]), 6, seed, rounds=12)
    assert seen["discards"] > 10
    assert seen["side count"]


def test_shoes_of_a_few_ranks_that_split_often_and_need_fresh_packs():
    seen = Counter()
    for seed in range(8):
        only, others = [([2], 6), ([1, 2], 6), ([2], 0), ([1], 2)][seed % 4]
        rules = Rules(
            decks=1, penetration=0.9, hole_card=("peek", "none", "none")[seed % 3], hit_split_aces=seed % 5 > 1
        )
        seen += compare(rules, others, seed, rounds=2, only=only, eager={Action.SPLIT: 2, Action.HIT: 1})
    assert set(seen) >= {"pack", "four hands"}


@pytest.mark.parametrize("hole_card", ["peek", "none"])
def test_shoes_of_aces_and_tens_that_offer_even_money(hole_card):
    rules = Rules(decks=1, hole_card=hole_card)
    seen = sum((compare(rules, seed % 2, seed, 20, only=[1, 10], insure_from=-40) for seed in range(4)), Counter())
    assert set(seen) >= {Action.INSURE, Action.EVEN_MONEY}


@pytest.mark.parametrize(("charlie", "hole_card"), [(5, "peek"), (6, "none"), (7, "none")])
def test_shoes_of_small_cards_that_make_charlies(charlie, hole_card):
    rules, only = Rules(decks=2, charlie=charlie, hole_card=hole_card), [1, 1, 2, 2, 2, 3, 3, 4, 10]
    runs = (compare(rules, seed % 2, seed, 40, only=only, eager={Action.HIT: 0.7}) for seed in range(4))
    assert set(sum(runs, Counter())) >= {Outcome.CHARLIE, Outcome.BUST, Outcome.LOSE}


@pytest.mark.parametrize("surrender", ["early", "early-ten"])
def test_shoes_in_which_a_late_blackjack_meets_doubles_splits_and_busts(surrender):
    rules = Rules(decks=2, hole_card="none", original_bets_only=True, surrender=surrender)
    eager = {Action.SPLIT: 0.5, Action.DOUBLE: 0.2}
    runs = (compare(rules, seed % 2, seed, 60, only=[1, 6, 10, 10], eager=eager) for seed in range(4))
    assert set(sum(runs, Counter())) >= {Outcome.RETURNED, Outcome.BUST, Action.DOUBLE, Action.SURRENDER}


@pytest.mark.parametrize("after_split", [True, False])
def test_spanish_shoes_with_bonuses_redoubles_and_rescues(after_split):
    rules, seen = Rules(game="spanish-21", decks=2, redouble=True, double_after_split=after_split), Counter()
    codes = card_codes(rules)
    trios = [codes[card] for card in ("6s", "7s", "8s", "7s", "6h", "7h", "8h", "7h")]
    for seed in range(4):
        seen += compare(rules, seed % 2, seed, 120, only=trios, eager={Action.HIT: 0.5, Action.SPLIT: 0.5})
        seen += compare(rules, seed % 2, seed, 60, only=[1, 2, 2, 3, 3, 4, 5], eager={Action.HIT: 0.8})
        seen += compare(rules, seed % 2, seed, 60, only=[1, 2, 2, 3, 10], eager={Action.DOUBLE: 0.4})
    assert set(seen) >= {*Bonus, *product((1, 2, 3), (Outcome.SURRENDER, Outcome.WIN))}


def test_free_bet_shoes_with_tokens_and_dealers_who_make_22():
    rules, eager = Rules(game="free-bet", decks=2), {Action.SPLIT: 1, Action.DOUBLE: 0.3}
    seen = sum((compare(rules, seed % 2, seed, 80, only=[4, 6, 6, 10], eager=eager) for seed in range(4)), Counter())
    assert set(seen) >= {"token", "22", "four hands", *product(["free"], (Outcome.WIN, Outcome.PUSH, Outcome.LOSE))}


@pytest.mark.parametrize("preset", ["spanish-21", "free-bet", "double-exposure"])
def test_shoes_of_the_other_games_that_run_dry(preset):
    rules = Rules.preset(preset, decks=1, penetration=0.9, max_hands=4)
    runs = (compare(rules, 6, seed, rounds=4, only=[2, 3], eager={Action.SPLIT: 2, Action.HIT: 1}) for seed in range(2))
    assert "pack" in sum(runs, Counter())
