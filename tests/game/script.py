"""Scripted play through the table's own `decide`, with no store."""

from collections import Counter

from engine.game import Rules
from engine.game.actions import Action
from engine.game.commands import Act, Bet, PlaceBets, Shuffle, Sit
from engine.game.decide import decide
from engine.game.events import transfer
from engine.game.offers import legal
from engine.game.shoe import Shoe, fingerprint
from engine.game.stack import parse_stack
from engine.game.table import Table, fold


class ScriptedTable:
    """A table, its shoe and its players' money. `seats` maps each player to their spots."""

    def __init__(self, rules=None, cards="", *, seats=None, bankroll=1000_00, secret=b"secret", shoe=None):
        self.rules = rules or Rules()
        seats = seats or {1: (0,)}
        self.funds = Counter(dict.fromkeys(seats, bankroll))
        self.table, self.events = Table(), []
        self.shoe = shoe or Shoe.shuffle(secret, self.rules, parse_stack(cards, self.rules))
        self.submit(Shuffle(self.rules, fingerprint(self.shoe.secret)))
        for player, spots in seats.items():
            self.submit(Sit(player, spots))

    def submit(self, command):
        events = tuple(step.event for step in decide(self.table, command, self.shoe, self.funds))
        self.table = fold(events, self.table)
        self.events += events
        for player, amount in filter(None, map(transfer, events)):
            self.funds[player] += amount
        return events

    def reshuffle(self, secret):
        self.submit(Shuffle(self.rules, fingerprint(secret)))
        self.shoe = Shoe.shuffle(secret, self.rules)

    def bet(self, stake=10_00, player=1, spots=1):
        return self.submit(Bet(player, self.table.round + 1, stake, spots))

    def place(self, *wagers, player=1):
        return self.submit(PlaceBets(player, self.table.round + 1, wagers))

    def offered(self, player=1):
        prompt = self.table.prompt_for(player)
        return legal(self.table, prompt, self.funds[player]) if prompt else frozenset()

    def act(self, actions, player=1):
        for action in actions.split():
            self.submit(Act(player, self.table.prompt_for(player).id, Action(action)))
