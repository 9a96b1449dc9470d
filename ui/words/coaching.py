"""The coach's remarks and tally, and the price of a side bet, in a player's words."""

from dataclasses import replace

from engine.game.money import DOLLAR, dollars
from engine.game.side_bets import SIDE_BET_NAMES
from engine.house.coaching.coach import CoachTally, Remarks
from engine.house.coaching.lessons import Lesson
from engine.house.coaching.side_prices import SidePrice
from ui.words import reasons
from ui.words.counting import off_the_ramp
from ui.words.numbers import share
from ui.words.thumbs import cited

_ENOUGH_FOR_A_SHARE = 10  # decisions


def tally(today: CoachTally) -> str:
    """Return the day's score. Nobody is told that they have none right, nor a percentage of a few decisions.

    >>> tally(CoachTally(1, 1, 120)), tally(CoachTally(3, 0, 0)), tally(CoachTally(20, 1, 50))
    ('Mistakes cost $1.20', '3 of 3 right', '95% right of 20 · mistakes cost $0.50')
    """
    right, parts = today.decisions - today.mistakes, []
    if right and today.decisions < _ENOUGH_FOR_A_SHARE:
        parts.append(f"{right} of {today.decisions} right")
    elif right:
        parts.append(f"{share(right, today.decisions)} right of {today.decisions:,}")
    if today.mistakes:
        parts.append(f"mistakes cost {dollars(today.cost)}")
    return " · ".join(parts).capitalize()


def lesson_hand(lesson: Lesson) -> str:
    """Return a name for a lesson's hand, such as "16 against 7"."""
    position = lesson.advice.position
    return reasons.cards_name(position) if lesson.advice.total_hidden else reasons.hand_name(position)


def lesson_words(lesson: Lesson) -> str:
    return reasons.verdict(lesson.advice, lesson.odds, lesson.grade)


def said(remarks: Remarks) -> str:
    """Return what the coach says now, which may be nothing, apart from the `broken_rule`."""
    if remarks.hint:
        caution = " Few cards are left, so this is approximate." if remarks.hint.advice.approximate else ""
        return reasons.hint(*remarks.hint) + caution
    if remarks.lesson:
        advice, odds, grade = remarks.lesson
        return reasons.verdict(replace(advice, thumb=None), odds, grade)
    return "The coach is warming up. Play on." if remarks.warming_up else remarks.trouble


def broken_rule(remarks: Remarks) -> str:
    """Return the sentence that follows a lesson, if its mistake broke a rule of thumb."""
    thumb = remarks.lesson and remarks.lesson.advice.broken_thumb(remarks.lesson.grade)
    return f" {cited(thumb)}" if thumb else ""


def about(remarks: Remarks) -> str:
    """Return the lead-in that names the hand which a lesson is about."""
    if not remarks.lesson:
        return ""
    hand = lesson_hand(remarks.lesson)
    return f"Earlier, {hand}: " if remarks.advice or remarks.can_hint else f"{hand}: "


def departure(remarks: Remarks) -> str:
    """Return what to say of the latest bet, if it is not the plan's."""
    grade = remarks.departure
    return off_the_ramp(grade.at, grade.planned, grade.made) if grade else ""


def side_price(price: SidePrice) -> str:
    """Return what a side bet costs on average.

    >>> from engine.game.side_bets import SideBet
    >>> side_price(SidePrice(SideBet.PAIRS, 5_00, 0.0611)), side_price(SidePrice(SideBet.PLUS_THREE, 0, -0.02))
    ('Perfect Pairs: This $5 costs you 31¢ on average.', '21+3: Each $1 wins you 2¢ on average.')
    """
    stake = price.stake or DOLLAR
    cents = round(abs(price.edge) * stake)
    amount = dollars(cents) if cents >= DOLLAR else f"{cents}¢" if cents else "under 1¢"
    which, does = "This" if price.stake else "Each", "costs" if price.edge > 0 else "wins"
    return f"{SIDE_BET_NAMES[price.bet]}: {which} {dollars(stake)} {does} you {amount} on average."
