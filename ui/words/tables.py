"""The lobby's tables in words: what is special about each, and what it costs."""

from typing import NamedTuple

from engine.game.rules import Rules
from engine.game.side_bets import SIDE_BET_NAMES, side_bets_of
from ui.words import rulebook


class TableBlurb(NamedTuple):
    special: str
    cards: str  # that lie on its picture


BLURBS = {
    "classic": TableBlurb("Friendly rules: split and hit aces freely. Start here.", "As Kh"),
    "shoe": TableBlurb("The standard six-deck game. A split ace gets one card.", "Qd As"),
    "strip": TableBlurb("The dealer hits soft 17, and you may surrender.", "Td 6s"),
    "double-deck": TableBlurb("Two decks, the card counter’s favourite.", "Jc Ah"),
    "single-deck": TableBlurb("One deck, but no doubling after a split.", "Ad Js"),
    "european": TableBlurb("The dealer’s second card comes last. Double on 9 to 11 only.", "6h 5c"),
    "macau": TableBlurb("No hole card, and you may surrender before the dealer draws.", "8h 8s"),
    "casino": TableBlurb("Bet on pairs and poker hands beside your main bet.", "Qh Qd"),
    "party": TableBlurb("Blackjack pays double, so the odds are with you.", "Ac Qh"),
    "six-five": TableBlurb("Blackjack pays less. Learn to spot it, and walk past.", "Ah Ts"),
    "spanish-21": TableBlurb("Your 21 always wins and may pay a bonus, but the 10s are gone.", "7s 7h 7d"),
    "free-bet": TableBlurb("The house pays for doubles and splits, but a dealer’s 22 pushes.", "6d 5s"),
    "double-exposure": TableBlurb("See both of the dealer’s cards, but lose ties.", "Kd 6c"),
}
SERVERS_OWN = TableBlurb("The rules that this server was started with.", "Ks Ad")


def stakes(rules: Rules) -> str:
    """Return a table's limits, decks and side bets.

    >>> stakes(Rules(perfect_pairs=True))
    '$5–$500 · 6 decks · Perfect Pairs'
    """
    sides = [SIDE_BET_NAMES[bet] for bet in side_bets_of(rules)] or ["no side bets"]
    return " · ".join([rulebook.limits(rules), rulebook.decks(rules), *sides])


def cost(edge: float) -> str:
    """Return what a house edge comes to in every $100 bet.

    >>> cost(0.001566), cost(-0.021)
    ('Costs $0.16 in every $100', 'Pays you $2.10 in every $100')
    """
    return f"{'Costs' if edge >= 0 else 'Pays you'} ${abs(edge) * 100:.2f} in every $100"
