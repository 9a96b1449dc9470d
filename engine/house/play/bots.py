"""Players run by the house. They follow the coach's chart, and their chips are not in the ledger."""

from collections.abc import Callable

from engine.analysis.strategy.chart import Chart
from engine.game.actions import Action
from engine.game.commands import Act, Bet, Command
from engine.game.events import PlayerId
from engine.game.money import DOLLAR, Cents
from engine.game.offers import legal
from engine.game.rules import MAX_BET, Rules, dealer_hits
from engine.game.table import Table

Charts = Callable[[Rules], Chart | None]  # None while the chart is still being worked out

BOT_FUNDS: Cents = 10 * MAX_BET * DOLLAR
_NAMES = ("Ada", "Blaise", "Cleo", "Dario", "Edie", "Felix", "Gita")
_UNITS = (1, 2, 5, 1, 4, 2, 10)  # of the minimum bet, so that the table looks lived in


def is_bot(player: PlayerId) -> bool:
    return player < 0


def bot_at(spot: int) -> PlayerId:
    return -1 - spot


def bot_name(player: PlayerId) -> str:
    return _NAMES[-1 - player]


def bot_bet(table: Table, player: PlayerId) -> Bet:
    rules = table.rules
    return Bet(player, table.round + 1, min(rules.min_bet * _UNITS[-1 - player], rules.max_bet) * DOLLAR)


def next_move(table: Table, charts: Charts) -> Command | None:
    """Return a bot's next command, if it is a bot's turn. Bots bet last, so their chips never sit out alone."""
    bot = next(filter(is_bot, table.awaited), None)
    if bot is None:
        return None
    chart = charts(table.rules)  # asked for as soon as a bot sits down, so that it is ready by the deal
    prompt = table.prompt_for(bot)
    if prompt is None:
        others_ready = all(map(is_bot, table.awaited)) and any(seat.stakes for seat in table.seats)
        return bot_bet(table, bot) if others_ready else None
    if prompt.insurance:
        return Act(bot, prompt.id, Action.DECLINE)
    decision, offered = table.decision(prompt.spot, prompt.hand), legal(table, prompt, BOT_FUNDS)
    if chart:
        return Act(bot, prompt.id, chart.play(decision, offered))
    # Play never waits for the coach: for the moments before a chart exists, copy the dealer.
    hits = Action.HIT in offered and dealer_hits(table.rules.terms, decision.total, decision.soft)
    return Act(bot, prompt.id, Action.HIT if hits else Action.STAND)
