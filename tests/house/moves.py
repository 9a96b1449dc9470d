"""Presses on a `Visit`, as its page would make them."""

from engine.game.actions import Action


def bet(visit, amount="10"):
    visit.bet(visit.table.round + 1, amount)


def act(visit, actions):
    for action in actions.split():
        visit.act(visit.prompt.id, Action(action))
