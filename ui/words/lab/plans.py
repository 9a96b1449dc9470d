"""A plan's table, count and bets in words."""

from engine.analysis.counting.ladder import quarter_decks
from engine.analysis.counting.method import DeckEstimate
from engine.analysis.counting.systems import DECK_SIZE, SYSTEMS, System, signed
from engine.analysis.simulator.plan import Plan
from engine.game.money import dollars
from engine.game.rules import Rules
from ui.words import rulebook
from ui.words.counting import ROUNDINGS, ramp
from ui.words.numbers import counted


def system_name(system: System) -> str:
    """Return a system's name as it stands inside a sentence."""
    return system.name if system.key in SYSTEMS else system.name.lower()


def count_kind(system: System) -> str:
    return "true count" if system.balanced else "running count"


def decks_dealt(rules: Rules, cut: int) -> str:
    """Return a depth in decks.

    >>> decks_dealt(Rules(decks=6), 234), decks_dealt(Rules(decks=1), 31)
    ('4½ of 6', '0.6 of 1')
    """
    decks = cut / len(rules.pack)
    return f"{f'{decks:.1f}' if decks % 0.25 else quarter_decks(round(decks * DECK_SIZE))} of {rules.decks}"


def counting(plan: Plan) -> str:
    """Return a plan's system, whether it has any side count that it could have, and how its count is rounded."""
    if not plan.system:
        return "No count"
    name = plan.system.name
    if plan.system.ace_weight:
        name += f" with {'a' if plan.ace_side_count else 'no'} side count of aces"
    if not plan.system.balanced:
        return f"{name}, from {signed(plan.system.initial_count(plan.rules.decks))}"
    judged = "" if plan.deck_estimate is DeckEstimate.EXACT else f", by {plan.deck_estimate} decks"
    return f"{name}{judged}, rounded {ROUNDINGS[plan.rounding].lower()}"


def company(plan: Plan) -> str:
    return counted(plan.others, "other player") if plan.others else "alone"


def description(plan: Plan, other: Rules) -> str:
    """Return a plan in a line, with every rule that differs from `other`."""
    parts = [rulebook.summary(plan.rules), *rulebook.differences(plan.rules, other)]
    parts += [company(plan), counting(plan)]
    if plan.system:
        parts.append(counted(len(plan.deviations), "deviation") if plan.deviations else "no deviations")
    parts.append(", ".join(f"{counts} {stake}".lower() for counts, stake in ramp(plan)))
    return " · ".join((*parts, f"{dollars(plan.bankroll)} bankroll", f"{plan.pace} rounds an hour"))
