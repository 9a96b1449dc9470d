"""Within a round: insurance, the peek, and each hand's turn."""

from engine.game import settling
from engine.game.actions import Action
from engine.game.commands import Act
from engine.game.dealing import Dealing
from engine.game.events import Acted, Asked, Peeked
from engine.game.offers import legal, price, token, unaffordable
from engine.game.refusal import Refused, Stale
from engine.game.rules import dealer_peeks, may_rescue, offers_insurance
from engine.game.table import Prompt


def act(dealing: Dealing, command: Act) -> None:
    table = dealing.table
    prompt = table.prompt_for(command.player)
    if not prompt or prompt.id != command.prompt:
        raise Stale("That choice has already been made.")
    funds = dealing.funds[prompt.player]
    offered = legal(table, prompt, funds)
    if command.action not in offered:
        if command.action in unaffordable(table, prompt, funds):
            raise Refused(f"Not enough chips to {command.action}.")
        raise Refused(f"{command.action.replace('-', ' ').capitalize()} is not on offer now.")
    _take(dealing, prompt, command.action, offered, timed_out=False)


def pass_for(dealing: Dealing, prompt: Prompt) -> None:
    """Answer for someone who is not there. It never spends."""
    offered = legal(dealing.table, prompt, dealing.funds[prompt.player])
    _take(dealing, prompt, Action.DECLINE if prompt.insurance else Action.STAND, offered, timed_out=True)


def offer_insurance(dealing: Dealing) -> None:
    """Ask all players at once, each about one spot at a time; when nobody is left to ask, go on to the peek."""
    for spot in dealing.table.spots:
        offered = offers_insurance(dealing.table.rules.terms, dealing.table.upcard, spot.hands[0].blackjack)
        if offered and not spot.answered_insurance and not dealing.table.prompt_for(spot.player):
            _ask(dealing, Prompt(0, spot.player, spot.number, 0, insurance=True))
    if not dealing.table.prompts:
        _peek(dealing)


def _ask(dealing: Dealing, prompt: Prompt) -> bool:
    """Open the prompt, unless its player has left or would have no choice."""
    table = dealing.table
    if not table.seat(prompt.player) or len(legal(table, prompt, dealing.funds[prompt.player])) < 2:
        return False
    dealing.record(Asked(prompt.spot, prompt.hand, prompt.insurance))
    return True


def _peek(dealing: Dealing) -> None:
    """End the round if the dealer shows a blackjack or finds one, and otherwise start the first turn."""
    table = dealing.table
    peeks = dealer_peeks(table.rules.terms, table.upcard)
    known = table.dealer._replace(cards=(*table.dealer.cards, dealing.hole_card())) if peeks else table.dealer
    if known.blackjack:
        settling.finish(dealing)
        return
    if peeks:
        dealing.record(Peeked())
        settling.settle_insurance(dealing)
    _next_turn(dealing, (0, 0))


def _next_turn(dealing: Dealing, start: tuple[int, int]) -> None:
    """Ask about the first hand, from `start` (spot, hand) on, that has a choice to make."""
    for spot in dealing.table.spots:
        for index, hand in enumerate(spot.hands):
            open_hand = (spot.number, index) >= start and not hand.closed_by
            if open_hand and _ask(dealing, Prompt(0, spot.player, spot.number, index, insurance=False)):
                return
    settling.finish(dealing)


def _take(dealing: Dealing, prompt: Prompt, action: Action, actions: frozenset[Action], *, timed_out: bool) -> None:
    table = dealing.table
    offered = tuple(sorted(actions))
    cost, free = price(table, prompt, action), token(table, prompt, action)
    stays_open = action is Action.DOUBLE and may_rescue(table.rules.terms, doubles=1)
    dealing.record(Acted(prompt.player, prompt.spot, action, offered, prompt.hand, cost, timed_out, free, stays_open))
    if action in (Action.HIT, Action.DOUBLE, Action.SPLIT):
        dealing.deal(prompt.spot, prompt.hand)
    if action is Action.SPLIT:
        dealing.deal(prompt.spot, prompt.hand + 1)
    if prompt.insurance:
        offer_insurance(dealing)
    else:
        _next_turn(dealing, (prompt.spot, prompt.hand))
