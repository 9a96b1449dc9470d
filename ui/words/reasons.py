"""The coach's hints, verdicts and reasons, in a beginner's words."""

from typing import assert_never

from engine.analysis.coach import reasons
from engine.analysis.coach.advice import Advice, CountAdvice, Grade, Position, Standard
from engine.analysis.coach.reasons import Odds, Reason, Why
from engine.analysis.counting.systems import signed
from engine.analysis.strategy.chart import label, square
from engine.game.actions import Action, Decision
from engine.game.bonuses import TRIOS
from engine.game.cards import ACE, TEN
from engine.game.money import dollars
from engine.game.payouts import Finish, Showdown
from ui.words.rulebook import BONUS_NAMES
from ui.words.thumbs import cited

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
_TEMPTING = 0.1  # of a bet: a surrender that is worth this much less than playing on tempts nobody
_DOING_WHEN_DOUBLED = DOING | {Action.SURRENDER: "rescuing", Action.DOUBLE: "redoubling"}


def doing(*, doubled: bool) -> dict[Action, str]:
    """Return each action as a noun, such as "hitting". A doubled hand has names of its own for two."""
    return _DOING_WHEN_DOUBLED if doubled else DOING


def hand_name(position: Position) -> str:
    """Return a name for the hand that a verdict is about, such as "Soft 18 against A" or "Insurance on 19"."""
    decision = position.decision
    if position.insurance:
        return "Blackjack against A" if decision.total == 21 else f"Insurance on {_total(decision)}"
    return square(decision, position.offered).name


def cards_name(position: Position) -> str:
    """Return a name for the hand that gives no total away, such as "10, 6 against A"."""
    mine, dealers = (", ".join(map(label, cards)) for cards in (position.decision.cards, position.decision.dealer))
    return f"{mine} against {dealers}"


def plan_says(counted: CountAdvice) -> str:
    """Return a clause such as "at +3 your plan calls for standing"."""
    where = "here" if counted.at is None else f"at {signed(counted.at)}"
    return f"{where} your plan calls for {DOING[counted.play]}"


def verdict(advice: Advice, odds: Odds, grade: Grade) -> str:
    """Return what to say after a choice, or an empty string if there is nothing to say."""
    action, planned, named = grade.action, advice.counted if advice.position.planned else None, _doing(advice)
    if not advice.is_notable(grade):
        return ""
    if grade.better:
        cost = f"{named[action].capitalize()} cost {dollars(grade.cost) if grade.cost else 'less than a cent'}"
        sentences = [f"{cost}; {plan_says(planned) if planned else named[grade.better] + ' was better'}."]
        if action is advice.basic and not planned:
            sentences.append("You made the chart’s move, but this shoe is an exception.")
        sentences.append(reason(advice, odds, grade.better, action))
        if thumb := advice.broken_thumb(grade):
            sentences.append(cited(thumb))
        return " ".join(filter(None, sentences))
    if advice.right_by_count(action):
        return "Right by your count, which overrules the chart here."
    if planned:
        return f"With these very cards {named[action]} lost nothing, but {plan_says(planned)}."
    if not advice.loses_to(advice.basic, action):
        return f"The chart prefers {named[advice.basic]}, but here {named[action]} is worth just as much."
    return f"Well judged. The chart prefers {named[advice.basic]}, but this shoe favoured {named[action]}."


def hint(advice: Advice, odds: Odds, standard: Standard) -> str:
    """Return what to say before a choice."""
    best, counted, named = advice.recommended(standard), advice.counted, _doing(advice)
    overruled = advice.loses_to(best, advice.perfect)
    if counted and advice.position.planned and (overruled or best is not advice.basic):
        aside = f"this shoe favours {named[advice.perfect]}" if overruled else f"the chart says {named[advice.basic]}"
        return f"Though {aside}, {plan_says(counted)}."
    if counted and best is counted.play and best is not advice.basic:
        count = "your count" if counted.at is None else f"your count of {signed(counted.at)}"
        return f"Though the chart says {named[advice.basic]}, {count} calls for {named[best]}."
    if overruled:
        return f"The chart says {named[best]}, though this shoe favours {named[advice.perfect]}."
    others = [action for action in advice.values if action is not best]
    if others[0] is Action.SURRENDER and advice.values[best] - advice.values[Action.SURRENDER] > _TEMPTING:
        others.append(others.pop(0))  # nobody would give this hand up, so the question is how to play it
    runner_up = others[0]
    return f"{named[best].capitalize()} is best. {reason(advice, odds, best, runner_up)}".strip()


def reason(advice: Advice, odds: Odds, better: Action, worse: Action) -> str:
    """Return a sentence on why one action is worth more than another, or none if it would tell what is hidden."""
    position, decision, found = advice.position, advice.position.decision, reasons.reason(advice, odds, better, worse)
    count_hidden = advice.counted is not None and advice.counted.at is None
    if count_hidden if position.insurance else advice.total_hidden:
        return ""
    total, dealer, often = _total(decision), _dealer(decision), f"{_percent(found.chance)} of the time"
    charlie, worth_it = f"a {position.rules.charlie}-card Charlie", f"that is worth {_further_stake(decision)}"
    match found.why:
        case Why.SHARE_OF_TENS:
            return _share_of_tens(position)
        case Why.AVERAGES:
            return _averages(advice, better, worse)
        case Why.GIVING_UP:
            played, half = worse if better is Action.SURRENDER else better, dollars(-advice.worth(Action.SURRENDER))
            return f"Giving up loses {half} for certain; {_doing(advice)[played]} {_worth(advice, played)} on average."
        case Why.FREE_SPLIT:
            return f"The split is free. {_averages(advice, better, worse)}"
        case Why.FREE_DOUBLE:
            return "The double is free: it wins twice as much, and risks nothing more."
        case Why.STRONG_DOUBLE:
            return f"One card makes 18 or better {often}, and {_dealer_busts(decision, odds)}: {worth_it}."
        case Why.DOUBLE_ON_DEALER_BUST:
            return f"Against {dealer} the dealer {_busts(odds)}: {worth_it}."
        case Why.DOUBLE_TO_REDOUBLE:
            return f"You may redouble after a good card, and {_dealer_busts(decision, odds)}: {worth_it}."
        case Why.DOUBLE_BEATS_DEALER:
            return f"One card beats the dealer’s total {often}: {worth_it}."
        case Why.DOUBLE_MEETS_BLACKJACK:
            return f"The dealer goes on to blackjack {often}, taking both stakes."
        case Why.DOUBLE_FALLS_SHORT if _is_certain(found.chance):
            return f"A double takes just one card, and none can bring {total} as far as 17."
        case Why.DOUBLE_FALLS_SHORT:
            return f"A double takes just one card, and {often} that leaves you short of 17."
        case Why.DOUBLE_STAYS_BEHIND if _is_certain(found.chance):
            return f"A double takes just one card, and none can beat the dealer’s {dealer}."
        case Why.DOUBLE_STAYS_BEHIND:
            return f"A double takes just one card, and {often} that does not beat the dealer’s {dealer}."
        case Why.DOUBLE_RISKS_MONEY:
            return "This double is not free, so it would put your own money on a hand that has nothing to lose."
        case Why.TOO_WEAK_TO_DOUBLE:
            return f"Against {dealer}, a hit {_worth(advice, Action.HIT)} on average: too weak for a second stake."
        case Why.BONUS_IN_REACH:
            return f"One more card makes {_bonus(found)} {often}{_if_doubled(worse)}."
        case Why.CHARLIE_IN_REACH if _is_certain(found.chance):
            return f"No card can bust {total}, and one more makes {charlie}."
        case Why.CHARLIE_IN_REACH:
            return f"One more card makes {charlie} {often}, which is worth the risk of busting."
        case Why.CHARLIE_TOO_RISKY:
            return f"One more card makes {charlie} just {often}; otherwise it busts you."
        case Why.CHARLIE_IN_TWO:
            return f"You are two cards from {charlie}, and the next card is safe {often}."
        case Why.ALREADY_LOST:
            tied = decision.total == Decision(decision.dealer, decision.upcard).total
            return f"The dealer stands on {dealer}{' and wins ties' if tied else ''}, so {total} loses for certain."
        case Why.ALREADY_WON:
            return f"The dealer stands on {dealer}, so {total} has already won."
        case Why.NOTHING_TO_LOSE:
            return f"A free hand has nothing to lose, so only a win counts, and standing wins {often}."
        case Why.CANNOT_BUST:
            return f"No card can bust {total}, and as it stands it loses {often}."
        case Why.NEEDS_DEALER_TO_BUST:
            return f"Against {dealer} the dealer {_busts(odds, only=found.chance < 0.5)}."
        case Why.TOO_WEAK_TO_STAND:
            return f"Against {dealer}, standing on {total} loses {often}."
        case Why.MAY_BUST:
            return f"Another card busts you {often}, and {_dealer_busts(decision, odds)}."
        case Why.FEW_CARDS_HELP:
            loses = _percent(reasons.if_standing(position, odds)[Showdown.LOSE])
            return (
                f"Just {_percent(found.chance)} of the cards improve {total}; as it is, it loses {loses} of the time."
            )
    assert_never(found.why)


def _share_of_tens(position: Position) -> str:
    """Give the reason in whole cards, since a rounded percentage cannot be told from a third."""
    tens, cards = position.unseen[TEN - 1], sum(position.unseen)
    if not cards:
        return "The offer needs one card in three to be worth ten, and a fresh pack has fewer."
    share = "exactly"
    if 3 * tens != cards:
        share = "more than" if 3 * tens > cards else "fewer than"
    are = "is" if tens == 1 else "are"
    return f"{tens} of the {cards} unseen cards {are} worth ten: {share} the one in three that the offer needs."


def _averages(advice: Advice, better: Action, worse: Action) -> str:
    decision, named = advice.position.decision, _doing(advice)
    first, second = (worse, better) if worse is Action.SPLIT else (better, worse)
    other = named[second] if second is Action.DOUBLE else f"{named[second]} on {_total(decision)}"
    return (
        f"Against {_dealer(decision)}, {named[first]} {_worth(advice, first)} on average, "
        f"while {other} {_worth(advice, second)}."
    )


def _bonus(found: Reason) -> str:
    """Name a trio without its suits, since the chance is that of the rank."""
    assert found.bonus
    trios = ["-".join(map(str, cards)) for cards, bonuses in TRIOS.items() if found.bonus in bonuses]
    return f"a {trios[0] if trios else BONUS_NAMES[found.bonus].lower()} for a bonus"


def _further_stake(decision: Decision) -> str:
    if decision.free:
        return "a stake of your own"
    return "another stake" if decision.doubles else "a second stake"


def _if_doubled(worse: Action) -> str:
    return ", and a double would give that bonus up" if worse is Action.DOUBLE else ", and a 21 always wins"


def _doing(advice: Advice) -> dict[Action, str]:
    return doing(doubled=advice.position.decision.doubles > 0)


def _worth(advice: Advice, action: Action) -> str:
    worth = advice.worth(action)
    return f"{'wins' if worth >= 0 else 'loses'} {dollars(abs(worth))}"


def _busts(odds: Odds, *, only: bool = False) -> str:
    often = f"{'only ' if only else ''}{_percent(odds.dealer[Finish.BUST])} of the time"
    return f"busts {often}, not counting a 22 that pushes" if Finish.TWENTY_TWO in odds.dealer else f"busts {often}"


def _dealer_busts(decision: Decision, odds: Odds) -> str:
    return f"a dealer showing {_dealer(decision)} {_busts(odds)}"


def _dealer(decision: Decision) -> str:
    if decision.hole:
        return _total(Decision(decision.dealer, decision.upcard))
    return {ACE: "an ace", 8: "an 8"}.get(decision.upcard, f"a {decision.upcard}")


def _total(decision: Decision) -> str:
    return f"soft {decision.total}" if decision.soft else str(decision.total)


def _is_certain(chance: float) -> bool:
    return chance > 1 - 1e-9


def _percent(chance: float) -> str:
    """Round a chance to a whole percentage, but never make an unlikely thing impossible or a likely one certain.

    >>> _percent(0.004), _percent(0.262), _percent(0.996), _percent(1)
    ('under 1%', '26%', 'over 99%', '100%')
    """
    if 1e-9 < chance < 0.005:
        return "under 1%"
    return "over 99%" if chance >= 0.995 and not _is_certain(chance) else f"{chance:.0%}"
