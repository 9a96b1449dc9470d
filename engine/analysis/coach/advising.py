"""Working out the advice on a position, and the odds that explain it."""

from engine.analysis.coach.advice import Advice, CountAdvice, Position
from engine.analysis.coach.reasons import Odds
from engine.analysis.counting.indices import deviations
from engine.analysis.counting.method import CountingMethod
from engine.analysis.solver.values import dealer_outcomes, draw_chances, insurance_values, may_run_out, solve
from engine.analysis.strategy.basic import basic_strategy, rules_of_thumb
from engine.analysis.strategy.thumbs import has_thumbs


def advise(position: Position) -> Advice:
    """Return what each action on offer is worth for the cards that are left, and what the chart says."""
    rules, decision, unseen = position.rules, position.decision, position.unseen
    if position.insurance:
        values = insurance_values(rules, decision.total == 21, unseen)
        approximate = not any(unseen)
    else:
        values = solve(rules, decision, unseen, position.suited)
        approximate = may_run_out(rules, decision, unseen)
    basic = position.by_chart(basic_strategy(rules))
    ranked = sorted(position.offered, key=lambda action: (-values[action], action != basic, action))
    counted = _counted(position, position.method) if position.method else None
    approximate = approximate or position.refilled
    thumb = rules_of_thumb(rules).deciding(decision, position.offered) if has_thumbs(rules) else None
    thumb = thumb if thumb and thumb.action is basic else None
    return Advice(position, {action: values[action] for action in ranked}, basic, approximate, counted, thumb=thumb)


def _counted(position: Position, method: CountingMethod) -> CountAdvice:
    rules, indices = position.rules, method.plan_indices
    if indices is None:
        indices = deviations(rules, method.system, method.rounding)
    count, chart = method.count(rules.decks, position.unseen), basic_strategy(rules)
    plays = {each: position.at_count(each, chart, indices) for each in count.fair}
    return CountAdvice(count.exact, plays[count.exact], frozenset(plays.values()))


def odds(position: Position) -> Odds:
    """Return the chances of how the dealer finishes and of what the player draws next."""
    rules, decision, unseen = position.rules, position.decision, position.unseen
    return Odds(
        dealer=dealer_outcomes(rules, decision.dealer, unseen),
        draws=draw_chances(rules, decision.dealer, unseen),
    )
