"""The coach's reasons in a beginner's words. Every figure in them is computed for the cards that are left."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.analysis.coach.advice import Advice, Counted, Grade, Position, Standard
from engine.analysis.counting.systems import signed
from engine.analysis.strategy.chart import label, square
from engine.game.actions import Action, Decision
from engine.game.cards import ACE, TEN
from engine.game.money import dollars
from engine.game.rules import best_total, surrender_profit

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


def hand_name(position: Position) -> str:
    """Return a name for the hand that a verdict is about, such as "Soft 18 against A" or "Insurance on 19"."""
    decision = position.decision
    if position.insurance:
        return "Blackjack against A" if decision.total == 21 else f"Insurance on {_total(decision)}"
    return square(decision, position.offered).name


def cards_name(position: Position) -> str:
    """Return a name for the hand that gives no total away, such as "10, 6 against A"."""
    *cards, upcard = map(label, (*position.decision.cards, position.decision.upcard))
    return f"{', '.join(cards)} against {upcard}"


def plan_says(counted: Counted) -> str:
    """Return a clause such as "at +3 your plan calls for standing"."""
    where = "here" if counted.at is None else f"at {signed(counted.at)}"
    return f"{where} your plan calls for {DOING[counted.play]}"


def verdict(advice: Advice, odds: Odds, grade: Grade) -> str:
    """Return what to say after a choice, or an empty string if there is nothing to say."""
    action, planned = grade.action, advice.counted if advice.position.planned else None
    if grade.better:
        cost = f"{DOING[action].capitalize()} cost {dollars(grade.cost) if grade.cost else 'less than a cent'}"
        sentences = [f"{cost}; {plan_says(planned) if planned else DOING[grade.better] + ' was better'}."]
        if action is advice.basic and not planned:
            sentences.append("You made the chart’s move, but this shoe is an exception.")
        return " ".join([*sentences, reason(advice, odds, grade.better, action)]).strip()
    if advice.right_by_count(action):
        return "" if action is advice.basic else "Right by your count, which overrules the chart here."
    if planned:
        return f"With these very cards {DOING[action]} lost nothing, but {plan_says(planned)}."
    if action is not advice.basic:
        return f"Well judged. The chart prefers {DOING[advice.basic]}, but this shoe favoured {DOING[action]}."
    return ""


def hint(advice: Advice, odds: Odds, standard: Standard) -> str:
    """Return what to say before a choice."""
    best, counted = advice.recommended(standard), advice.counted
    overruled = advice.loses_to(best, advice.perfect)
    if counted and advice.position.planned and (overruled or best is not advice.basic):
        aside = f"this shoe favours {DOING[advice.perfect]}" if overruled else f"the chart says {DOING[advice.basic]}"
        return f"Though {aside}, {plan_says(counted)}."
    if counted and best is counted.play and best is not advice.basic:
        count = "your count" if counted.at is None else f"your count of {signed(counted.at)}"
        return f"Though the chart says {DOING[advice.basic]}, {count} calls for {DOING[best]}."
    if overruled:
        return f"The chart says {DOING[best]}, though this shoe favours {DOING[advice.perfect]}."
    runner_up = next(action for action in advice.values if action is not best)
    return f"{DOING[best].capitalize()} is best. {reason(advice, odds, best, runner_up)}".strip()


def reason(advice: Advice, odds: Odds, better: Action, worse: Action) -> str:
    """Return a sentence on why one action is worth more than another, or none if it would tell what is hidden."""
    position, decision, pair = advice.position, advice.position.decision, {better, worse}
    if position.insurance:
        count_hidden = advice.counted and advice.counted.at is None
        return "" if count_hidden else _insure_or_not(position)
    if advice.total_hidden:
        return ""
    if Action.SURRENDER in pair:
        (played,) = pair - {Action.SURRENDER}
        half = dollars(-surrender_profit(position.bet))
        return f"Giving up loses {half} for certain; {DOING[played]} {_worth(advice, played)} on average."
    if Action.SPLIT in pair:
        (kept,) = pair - {Action.SPLIT}
        whole = "doubling" if kept is Action.DOUBLE else f"{DOING[kept]} on {_total(decision)}"
        return (
            f"Against {_upcard(decision)}, splitting {_worth(advice, Action.SPLIT)} on average, "
            f"while {whole} {_worth(advice, kept)}."
        )
    if better is Action.DOUBLE:
        strong = _percent(_chance(decision, odds, 18, 21))
        return (
            f"One card makes 18 or better {strong} of the time, and {_dealer_busts(decision, odds)}: "
            "that is worth a second stake."
        )
    if better is Action.HIT and worse is Action.DOUBLE:
        return _hit_rather_than_double(advice, odds)
    if position.rules.charlie and (near := _near_charlie(position, odds, draw=better is Action.HIT)):
        return near
    return _draw_or_stay(decision, odds, draw=better is Action.HIT)


def _insure_or_not(position: Position) -> str:
    """Give the reason in whole cards, since a rounded percentage cannot be told from a third."""
    tens, cards = position.unseen[TEN - 1], sum(position.unseen)
    if not cards:
        return "The offer needs one card in three to be worth ten, and a fresh pack has fewer."
    share = "exactly"
    if 3 * tens != cards:
        share = "more than" if 3 * tens > cards else "fewer than"
    are = "is" if tens == 1 else "are"
    return f"{tens} of the {cards} unseen cards {are} worth ten: {share} the one in three that the offer needs."


def _hit_rather_than_double(advice: Advice, odds: Odds) -> str:
    rules, decision = advice.position.rules, advice.position.decision
    if odds.dealer["blackjack"] and not rules.original_bets_only and not decision.soft and 10 <= decision.total <= 11:
        return f"The dealer goes on to blackjack {_percent(odds.dealer['blackjack'])} of the time, taking both stakes."
    weak = _chance(decision, odds, 0, 16)
    if advice.values[Action.HIT] > 0 and not _chance(decision, odds, 17, 21):
        return f"A double takes just one card, and none can bring {_total(decision)} as far as 17."
    if advice.values[Action.HIT] > 0 and weak:
        return f"A double takes just one card, and {_percent(weak)} of the time that leaves you short of 17."
    return f"Against {_upcard(decision)}, a hit {_worth(advice, Action.HIT)} on average: too weak for a second stake."


def _near_charlie(position: Position, odds: Odds, *, draw: bool) -> str:
    """Return the reason where a Charlie is what decides, and otherwise an empty string."""
    decision, charlie = position.decision, f"a {position.rules.charlie}-card Charlie"
    short, safe = position.rules.charlie - len(decision.cards), _chance(decision, odds, 0, 21)
    if short == 1 and draw:
        if not _chance(decision, odds, 22, 99):
            return f"No card can bust {_total(decision)}, and one more makes {charlie}."
        return f"One more card makes {charlie} {_percent(safe)} of the time, which is worth the risk of busting."
    if short == 1:
        return f"One more card makes {charlie} just {_percent(safe)} of the time; otherwise it busts you."
    if short == 2 and draw and decision.total >= 12:
        return f"You are two cards from {charlie}, and the next card is safe {_percent(safe)} of the time."
    return ""


def _draw_or_stay(decision: Decision, odds: Odds, *, draw: bool) -> str:
    bust = _chance(decision, odds, 22, 99)
    beaten = sum(odds.dealer[str(total)] for total in range(max(17, decision.total + 1), 22)) + odds.dealer["blackjack"]
    if draw and not bust:
        return f"No card can bust {_total(decision)}, and as it stands it loses {_percent(beaten)} of the time."
    if draw and decision.total < 17:
        only = " only" if odds.dealer["bust"] < 0.5 else ""
        return f"Against {_upcard(decision)} the dealer busts{only} {_percent(odds.dealer['bust'])} of the time."
    if draw:
        return f"Against {_upcard(decision)}, standing on {_total(decision)} loses {_percent(beaten)} of the time."
    if bust:
        return f"Another card busts you {_percent(bust)} of the time, and {_dealer_busts(decision, odds)}."
    improves = _percent(_chance(decision, odds, decision.total + 1, 21))
    return (
        f"Just {improves} of the cards improve {_total(decision)}; as it is, it loses {_percent(beaten)} of the time."
    )


def _chance(decision: Decision, odds: Odds, low: int, high: int) -> float:
    """Return the chance that one more card makes a total from `low` to `high`."""
    hard, has_ace = sum(decision.cards), ACE in decision.cards
    totals = (best_total(hard + rank, has_ace or rank == ACE) for rank in range(ACE, TEN + 1))
    return sum(chance for chance, total in zip(odds.draws, totals, strict=True) if low <= total <= high)


def _worth(advice: Advice, action: Action) -> str:
    worth = advice.worth(action)
    return f"{'wins' if worth >= 0 else 'loses'} {dollars(abs(worth))}"


def _dealer_busts(decision: Decision, odds: Odds) -> str:
    return f"a dealer showing {_upcard(decision)} busts {_percent(odds.dealer['bust'])} of the time"


def _upcard(decision: Decision) -> str:
    return {ACE: "an ace", 8: "an 8"}.get(decision.upcard, f"a {decision.upcard}")


def _total(decision: Decision) -> str:
    return f"soft {decision.total}" if decision.soft else str(decision.total)


def _percent(chance: float) -> str:
    """Round a chance to a whole percentage, but never make an unlikely thing impossible or a likely one certain.

    >>> _percent(0.004), _percent(0.262), _percent(0.996), _percent(1)
    ('under 1%', '26%', 'over 99%', '100%')
    """
    if 1e-9 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"
