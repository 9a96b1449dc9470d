"""A slow, obvious solver: it deals every order of a tiny shoe through the table's own `decide`, in exact fractions.

It shares no code with `engine.analysis`. Its player sees only the `Table`, so one choice serves every hole card.
A card is its points if it is a spade, and 20 more if it is a heart.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

from engine.game.actions import Action
from engine.game.cards import RANKS
from engine.game.commands import Act
from engine.game.decide import decide
from engine.game.offers import legal
from tests.game.script import ScriptedTable

STAKE, FUNDS = 10_00, 1000_00
HEART = 20
HOLE = 3  # its place in the shoe
FILLER = 7  # the second card of each other hand on the spot; it does not come from the tiny shoe
PLAYS = (Action.STAND, Action.HIT, Action.SURRENDER, Action.DOUBLE)  # of equals, the earlier is taken


def face(card):
    return RANKS[card % HEART - 1] + "sh"[card // HEART]


def codes(hand):
    return tuple(points + HEART * (card[1] == "h") for points, card in zip(hand.points, hand.cards, strict=True))


class RanOut(Exception):
    """The tiny shoe does not last, so there is no exact answer."""


class NeedsCard(Exception):
    pass


class OpenShoe:
    """A shoe whose order is fixed only so far."""

    secret = b"open"

    def __init__(self, order, hole):
        order = order if hole is None else (*order[:HOLE], hole, *order[HOLE:])
        self.order = tuple(map(face, order))

    def batch(self, position, discards):
        return self.order, self.order.index(self.card(position, discards), position)

    def card(self, position, discards):
        if position >= len(self.order):
            raise NeedsCard
        return self.order[position]


def draws(left):
    if not left.total():
        raise RanOut
    return [(card, Fraction(count, left.total()), left - Counter([card])) for card, count in left.items()]


def completions(attempt, order, hole, left):
    """Every way to feed `attempt` the cards that it asks for: (chance, order, its result)."""
    try:
        return [(Fraction(1), order, attempt(OpenShoe(order, hole)))]
    except NeedsCard:
        return [
            (chance * later, longer, result)
            for card, chance, rest in draws(left)
            for later, longer, result in completions(attempt, (*order, card), hole, rest)
        ]


class Position:
    """`cards` against `upcard` on a spot of `hands` hands, reached by scripted play; then the tiny shoe `unseen`.

    The last cards came by `doubles`. A `free` hand is its spot's second. A `strategy` takes the place of the best play.
    """

    def __init__(self, rules, cards, upcard, unseen, hands=1, doubles=0, free=False, strategy=None):
        self.rules, self.cards, self.upcard, self.unseen, self.hands = rules, cards, upcard, Counter(unseen), hands
        (first, second, *hits), (up, *shown) = cards, upcard if isinstance(upcard, tuple) else (upcard,)
        self.before, self.after, self.follows = int(free), hands - 1 - free, strategy
        seconds = [first] * (hands - 1) + [second]
        dealt = [card for new in seconds[1:] for card in (new, FILLER)]
        self.script = (first, up, seconds[0], *shown, *([FILLER, second] if free else dealt), *hits)
        self.actions = [Action.SPLIT] * (hands - 1) + [Action.STAND] * free
        self.actions += [Action.HIT] * (len(hits) - doubles) + [Action.DOUBLE] * doubles
        self.known, self.strategy = {}, {}

    def values(self):
        """Of each action on offer, given that the player is asked at all."""
        _, asked = self.start()
        (((order, table), holes),) = asked.items()
        return {action: value / sum(holes.values()) for action, value in self.options(table, order, holes).items()}

    def round_value(self, offer=Action.DECLINE):
        """Of the whole round, with that answer to an offer under an ace and the best play after it."""
        ended, asked = self.start(offer)
        return ended + sum(self.onward(table, order, holes) for (order, table), holes in asked.items())

    def start(self, offer=Action.DECLINE):
        def attempt(shoe):
            game = ScriptedTable(self.rules, shoe=shoe, bankroll=FUNDS)
            game.bet(STAKE)
            if Action.DECLINE in game.offered():
                game.act(offer)
            for action in self.actions:
                if game.table.in_round:
                    game.act(action)
            return game.table

        peek = self.rules.hole_card == "peek" and self.rules.game != "double-exposure"
        holes = {card: chance for card, chance, _ in draws(self.unseen)} if peek else {None: Fraction(1)}
        return self.branch(attempt, self.script, holes)

    def branch(self, attempt, order, holes):
        """What is won where `attempt` ends the round, and each question that it may lead to instead."""
        won, asked = Fraction(0), defaultdict(Counter)
        for hole, weight in holes.items():
            left = self.unseen - Counter([hole, *order[len(self.script) :]])
            for chance, longer, table in completions(attempt, order, hole, left):
                if table.in_round:
                    asked[longer, table][hole] += weight * chance
                else:
                    won += weight * chance * self.result(table)
        return won, asked

    def result(self, table):
        """Without that of the hands that were on the spot already."""
        spot = table.spots[0]
        others = spot.hands[: self.before] + spot.hands[len(spot.hands) - self.after :]
        return Fraction(spot.net - sum(hand.returned - hand.stake for hand in others), STAKE)

    def options(self, table, order, holes):
        return {action: self.take(action, table, order, holes) for action in legal(table, table.prompts[0], FUNDS)}

    def take(self, action, table, order, holes):
        command = Act(1, table.prompts[0].id, action)
        won, asked = self.branch(lambda shoe: decide(table, command, shoe, {1: FUNDS})[-1].table, order, holes)
        return won + sum(self.onward(table, order, holes) for (order, table), holes in asked.items())

    def onward(self, table, order, holes):
        prompt, hands, weight = table.prompts[0], table.spots[0].hands, sum(holes.values())
        seen = tuple(
            (tuple(sorted(hand.cards)), hand.stake, hand.tokens, hand.doubles, hand.closed_by) for hand in hands
        )
        spot = seen, prompt.hand, table.spots[0].insurance
        key = spot, frozenset((hole, chance / weight) for hole, chance in holes.items())
        if key not in self.known:
            self.known[key] = max(self.take(action, table, order, holes) for action in self.choices(table)) / weight
        return self.known[key] * weight

    def choices(self, table):
        prompt, hands = table.prompts[0], table.spots[0].hands
        offered = legal(table, prompt, FUNDS)
        if prompt.hand >= len(hands) - self.after:
            return [Action.STAND]
        if self.follows:
            return [self.follows(hands[prompt.hand].points, self.upcard, offered)]
        if len(hands) == self.hands:
            return offered
        return [Action.SPLIT if Action.SPLIT in offered else self.after_split(hands[prompt.hand])]

    def after_split(self, hand):
        """The one strategy for all hands of a split: the best with only the pair and this hand out of the shoe."""
        cards, free = codes(hand), not hand.stake
        key = tuple(sorted(cards)), hand.doubles, free
        if key not in self.strategy:
            alone = Position(self.rules, cards, self.upcard, self.unseen - Counter(cards[1:]), 2, hand.doubles, free)
            (((order, table), holes),) = alone.start()[1].items()
            plays = [play for play in PLAYS if play in legal(table, table.prompts[0], FUNDS)]
            self.strategy[key] = max(plays, key=lambda play: alone.take(play, table, order, holes))
        return self.strategy[key]


def edge(rules, shoe, strategy=None):
    """The house's share of a round dealt from `shoe`."""
    value, rounds, exposed = Fraction(0), {}, rules.game == "double-exposure"
    for first, second, *dealer in product(shoe, repeat=3 + exposed):
        chance, left = Fraction(1), Counter(shoe)
        for card in first, second, *dealer:
            chance *= Fraction(max(left[card], 0), sum(left.values()))
            left[card] -= 1
        deal = tuple(sorted((first, second))), tuple(dealer) if exposed else dealer[0]
        if chance and deal not in rounds:
            rounds[deal] = Position(rules, *deal, +left, strategy=strategy).round_value()
        value += chance and chance * rounds[deal]
    return -value
