"""The coach's reasons in a beginner's words. Every figure in them is computed for the cards that are left."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.analysis.coach.advice import Advice, Grade, Standard
from engine.game.actions import Action, Decision
from engine.game.cards import ACE, TEN
from engine.game.money import dollars
from engine.game.rules import best_total

DOING = {
    Action.HIT: "hitting",
    Action.STAND: "standing",
    Action.DOUBLE: "doubling",
    Action.SPLIT: "splitting",
    Action.SURRENDER: "surrendering",
    Action.INSURE: "insuring",
    Action.EVEN_MONEY: "taking even money",
    Action.DECLINE: "declining",
}


@dataclass(frozen=True, slots=True)
class Odds:
    dealer: Mapping[str, float]  # of finishing on "17" to "21", "blackjack" or "bust"
    draws: tuple[float, ...]  # of the player's next card being an ace ... a ten-value
    ten: float  # of the dealer's second card being a ten-value, before any peek


def verdict(advice: Advice, odds: Odds, grade: Grade) -> str:
    """What to say after a choice; empty if there is nothing to say."""
    doing = DOING[grade.action].capitalize()
    if grade.better:
        cost = dollars(grade.cost) if grade.cost else "less than a cent"
        why = reason(advice, odds, grade.better, grade.action)
        return f"{doing} cost {cost}; {DOING[grade.better]} was better. {why}"
    if grade.action is not advice.basic:
        return f"Well judged. The chart prefers {DOING[advice.basic]}, but this shoe favoured {DOING[grade.action]}."
    return ""


def hint(advice: Advice, odds: Odds, standard: Standard) -> str:
    """What to say before a choice."""
    best = advice.recommended(standard)
    if advice.grade(best, "perfect").better:
        return f"The chart says {DOING[best]}, though this shoe favours {DOING[advice.perfect]}."
    runner_up = next(action for action in advice.values if action is not best)
    return f"{DOING[best].capitalize()} is best. {reason(advice, odds, best, runner_up)}"


def reason(advice: Advice, odds: Odds, better: Action, worse: Action) -> str:
    """Why one action is worth more than another."""
    decision, pair = advice.position.decision, {better, worse}
    if advice.position.insurance:
        return f"The dealer has blackjack {_percent(odds.ten)} of the time, and the offer is fair only at one in three."
    if Action.SURRENDER in pair:
        played = (pair - {Action.SURRENDER}).pop()
        half = dollars(advice.position.bet // 2)
        return f"Giving up loses {half} for certain; {DOING[played]} {_on_average(advice, played)}."
    if Action.SPLIT in pair:
        kept = (pair - {Action.SPLIT}).pop()
        return (
            f"Against {_upcard(decision)}, splitting {_on_average(advice, Action.SPLIT)}, "
            f"while {DOING[kept]} on {_total(decision)} {_on_average(advice, kept, tail='')}."
        )
    if better is Action.DOUBLE:
        strong = _chance(decision, odds, 18, 21)
        return (
            f"One card makes 18 or more {_percent(strong)} of the time, and {_dealer_busts(decision, odds)}: "
            "that is worth a second stake."
        )
    if better is Action.HIT and worse is Action.DOUBLE:
        weak = _chance(decision, odds, 0, 16)
        if advice.values[Action.HIT] > 0 and weak:
            return f"A double takes just one card, which leaves you under 17 {_percent(weak)} of the time."
        return f"Against {_upcard(decision)}, a plain hit {_on_average(advice, better)}: too weak for a second stake."
    return _draw_or_stay(decision, odds, draw=better is Action.HIT)


def _draw_or_stay(decision: Decision, odds: Odds, *, draw: bool) -> str:
    bust = _chance(decision, odds, 22, 99)
    beaten = sum(odds.dealer[str(total)] for total in range(max(17, decision.total + 1), 22)) + odds.dealer["blackjack"]
    if draw and not bust:
        return f"No card can bust {_total(decision)}, and as it stands it loses {_percent(beaten)} of the time."
    if draw and decision.total < 17:
        only = " only" if odds.dealer["bust"] < 0.5 else ""
        return f"Against {_upcard(decision)} the dealer busts{only} {_percent(odds.dealer['bust'])} of the time."
    if draw:
        return f"Against {_upcard(decision)}, {_total(decision)} loses {_percent(beaten)} of the time as it stands."
    if bust:
        return f"Another card busts you {_percent(bust)} of the time, and {_dealer_busts(decision, odds)}."
    improves = _chance(decision, odds, decision.total + 1, 21)
    return f"Just {_percent(improves)} of cards improve {_total(decision)}, which loses {_percent(beaten)} of the time."


def _chance(decision: Decision, odds: Odds, low: int, high: int) -> float:
    """That one more card makes a total from `low` to `high`."""
    hard, has_ace = sum(decision.cards), ACE in decision.cards
    totals = (best_total(hard + rank, has_ace or rank == ACE) for rank in range(ACE, TEN + 1))
    return sum(chance for chance, total in zip(odds.draws, totals, strict=True) if low <= total <= high)


def _on_average(advice: Advice, action: Action, tail: str = " on average") -> str:
    worth = advice.worth(action)
    return f"{'wins' if worth >= 0 else 'loses'} {dollars(abs(worth))}{tail}"


def _dealer_busts(decision: Decision, odds: Odds) -> str:
    return f"a dealer showing {_upcard(decision)} busts {_percent(odds.dealer['bust'])} of the time"


def _upcard(decision: Decision) -> str:
    return {ACE: "an ace", 8: "an 8"}.get(decision.upcard, f"a {decision.upcard}")


def _total(decision: Decision) -> str:
    return f"soft {decision.total}" if decision.soft else str(decision.total)


def _percent(chance: float) -> str:
    return f"{chance:.0%}"
