"""The coach's sums: advice on a position, and the odds that explain it."""

from engine.analysis.coach.advice import Advice, Position
from engine.analysis.coach.reasons import Odds
from engine.analysis.solver.values import dealer_outcomes, draw_chances, insurance_values, may_run_out, solve
from engine.analysis.strategy.basic import basic_strategy


def advise(position: Position) -> Advice:
    """Return what each action on offer is worth for the cards that are left, and what the chart says."""
    rules, decision, unseen = position.rules, position.decision, position.unseen
    if position.insurance:
        values = insurance_values(rules, decision.total == 21, unseen)
        approximate = not any(unseen)
    else:
        values = solve(rules, decision, unseen)
        approximate = may_run_out(rules, decision, unseen)
    basic = position.by_chart(basic_strategy(rules))
    ranked = sorted(position.offered, key=lambda action: (-values[action], action != basic, action))
    return Advice(position, {action: values[action] for action in ranked}, basic, approximate or position.refilled)


def odds(position: Position) -> Odds:
    """Return the chances of how the dealer finishes and of what the player draws next."""
    rules, decision, unseen = position.rules, position.decision, position.unseen
    return Odds(
        dealer=dealer_outcomes(rules, decision.upcard, unseen),
        draws=draw_chances(rules, decision.upcard, unseen),
    )
