"""`upcard edge`, `hand` and `chart`: the solver's answers."""

from typing import Annotated

import typer

from engine import analysis
from engine.analysis.printing import aligned
from engine.game.arguments import checked_cards, ranks_of
from engine.game.cards import ACE, COUNT_NAMES
from engine.game.rules import Rules
from engine.game.side_bets import SIDE_BET_NAMES, side_bets_of
from ui.cli.terminal import JsonFlag, RulesFlag, answer, rules_from, working
from ui.words import rulebook


def edge(rules: RulesFlag = None, as_json: JsonFlag = False) -> None:
    """Print the house edge, with a fresh shoe and perfect play."""
    table = rules_from(rules)
    with working():
        main = analysis.house_edge(table)
        sides = {bet: analysis.side_bet_edge(table, bet) for bet in side_bets_of(table)}
    lines = [["Bet", "House edge"], [f"Main bet, {rulebook.phrase(table, 'blackjack_pays')}", f"{main:.3%}"]]
    lines += [[SIDE_BET_NAMES[bet], f"{share:.3%}"] for bet, share in sides.items()]
    answer(table, {"house_edge": main, "side_bets": sides}, aligned(lines, "<>"), as_json=as_json)


def hand(
    held: Annotated[list[str], typer.Argument(metavar="CARDS", help='The hand, as in "K 6" or "7h 7h".')],
    upcard: Annotated[str, typer.Argument(metavar="UPCARD", help="The dealer's. In Double Exposure, both in quotes.")],
    rules: RulesFlag = None,
    seen: Annotated[str, typer.Option(metavar="CARDS", help="Other cards that have left the shoe.")] = "",
    hands: Annotated[int, typer.Option(metavar="N", help="How many hands the spot has, after a split.")] = 1,
    doubles: Annotated[int, typer.Option(metavar="N", help="How often a hand of Spanish 21 has been doubled.")] = 0,
    free: Annotated[bool, typer.Option("--free", help="The hand came of a free split, in Free Bet.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Print what each action is worth, for each unit bet."""
    table, cards = rules_from(rules), " ".join(held)
    with working():
        unseen = _unseen(table, cards, upcard, seen, hands) if seen else None
        values = analysis.action_values(table, cards, upcard, unseen, hands=hands, doubles=doubles, free=free)
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    lines = [["Action", "Value", "Against the best"], [ranked[0], f"{values[ranked[0]]:+.4f}", ""]]
    lines += [[each, f"{values[each]:+.4f}", f"{values[each] - values[ranked[0]]:+.4f}"] for each in ranked[1:]]
    facts = {"values": values, "best": ranked[0]}
    answer(table, facts, f"{cards} against {upcard}", aligned(lines, "<>>"), as_json=as_json)


def chart(
    rules: RulesFlag = None,
    system: Annotated[str | None, typer.Option(metavar="NAME", help="Add the indices of this, such as hi-lo.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Print basic strategy."""
    table = rules_from(rules)
    with working():
        basic = analysis.chart(table)
        indices = {} if system is None else {"indices": analysis.indices(table, system)}
    answer(table, {"chart": basic.to_dict(), **indices}, basic, *indices.values(), as_json=as_json)


def _unseen(rules: Rules, cards: str, upcard: str, seen: str, hands: int) -> list[int]:
    """Return the counts of a shoe less the cards given, and the first card of each other hand of a split."""
    held = checked_cards("CARDS", cards)
    others = checked_cards("--seen", seen, most=rules.shoe_size) + held[:1] * (min(hands, rules.max_hands) - 1)
    out = ranks_of((*held, *checked_cards("UPCARD", upcard), *others))
    for card, (name, count) in enumerate(zip(COUNT_NAMES, rules.full_shoe, strict=True), ACE):
        if out.count(card) > count:
            raise ValueError(f"Too many {name}: {out.count(card)} are given, but the shoe has {count}")
    return [count - out.count(card) for card, count in enumerate(rules.full_shoe, ACE)]
