"""What the felt says to a player."""

from engine.game.actions import Action
from engine.game.money import DOLLAR, dollars
from engine.game.offers import price, unaffordable
from engine.house.play.visit import Visit
from ui.words import results


def question(visit: Visit) -> str:
    """Return what the player should know about the choice in front of them, if anything."""
    table, prompt = visit.table, visit.prompt
    if not prompt:
        return ""
    if Action.EVEN_MONEY in visit.offered:
        return f"Even money? Win {dollars(table.spot(prompt.spot).bet)} now, whatever the dealer has"
    if prompt.insurance:
        return f"Insurance for {dollars(price(table, prompt, Action.INSURE))}? It pays 2 to 1"
    short = " or ".join(sorted(unaffordable(table, prompt, visit.balance)))
    hand = table.spot(prompt.spot).hands[prompt.hand]
    if hand.doubles:
        return results.rescue_offer(hand) + (". Not enough chips to redouble" if short else "")
    return f"Not enough chips to {short}" if short else ""


def after_round(visit: Visit, separator: str = " · ") -> str:
    """Return the news between rounds: the result, a new shoe, a lack of chips. It is empty within a round."""
    table = visit.table
    if visit.pending or table.in_round or visit.player is None:
        return ""
    news = [
        results.special(table, visit.player) or results.side_lines(table, visit.player),
        results.headline(table, visit.player),
    ]
    if table.round and not table.dealt:
        news.append("New shoe")
    if visit.phase == "betting" and visit.broke:
        minimum = dollars(table.rules.min_bet * DOLLAR)
        news.append("Out of chips" if visit.balance < DOLLAR else f"Not enough for the {minimum} minimum")
    return separator.join(filter(None, news))


def message(visit: Visit, separator: str = " · ") -> str:
    """Return the one thing that matters most to the player now."""
    if visit.table.in_round:
        return question(visit) or results.side_wins(visit.table, visit.player)
    return "" if visit.pending else after_round(visit, separator) or "Place your bet"
