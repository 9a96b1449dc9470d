"""The counting ladder's questions, and why each answer is right."""

from typing import assert_never

from engine.analysis.counting.ladder import (
    CardValue,
    DecksLeft,
    IndexPlay,
    KeptCounts,
    RungQuestion,
    RunningCount,
    TrueCount,
    quarter_decks,
)
from engine.analysis.counting.systems import Rounding, System, signed
from engine.game.cards import card_name
from ui.words.instructions import subject, what_to_do

ROUNDED = {Rounding.FLOOR: "down", Rounding.TRUNCATE: "towards zero", Rounding.ROUND: "off"}


def count_name(system: System) -> str:
    """Return the count that a system's deviations go by."""
    return "true count" if system.balanced else "running count"


def aces(number: int) -> str:
    return "1 ace" if number == 1 else f"{number or 'no'} aces"


def asked(question: RungQuestion) -> str:
    match about := question.about:
        case CardValue():
            return "What does it count?"
        case RunningCount():
            return "How many aces so far?" if about.asks_aces else "What is the running count?"
        case DecksLeft(decks):
            return f"How many of {decks} decks are left?" if decks > 1 else "How much of the deck is left?"
        case TrueCount():
            return "What is the true count?" if about.aces is None else "What true count do you bet by?"
        case IndexPlay(system, count):
            return f"{count_name(system).capitalize()} {signed(count)}"
    assert_never(about)


def why(question: RungQuestion) -> str:
    match about := question.about:
        case CardValue(card):
            return f"The {card_name(card).lower()} counts {question.answer}."
        case RunningCount(before, after, going_on):
            if about.asks_aces:
                change = f"It was {before.aces} and that round had {after.aces - before.aces}."
            else:
                change = (
                    f"It was {signed(before.running)} and that round added {signed(after.running - before.running)}."
                )
            lead = "Now a fresh shoe, from" if about.shuffled else "Carry on from"
            return f"{change} {lead} {_counts(about, going_on)}."
        case DecksLeft(decks, gone):
            return f"{quarter_decks(gone)} in the tray leaves {question.answer} of {decks}."
        case TrueCount():
            return _division(about, question.answer)
        case IndexPlay(_, _, instruction):
            return f"{subject(instruction)}: {what_to_do(instruction)}"
    assert_never(about)


def lead_in(question: RungQuestion | None, *, first: bool) -> str:
    """Return where the count stands before a question's cards are dealt, if it has any."""
    if not question or not isinstance(about := question.about, RunningCount):
        return ""
    return f"{'The count starts at' if first else 'Carry on from'} {_counts(about, about.before)}."


def _counts(about: RunningCount, kept: KeptCounts) -> str:
    return signed(kept.running) + (f", with {aces(kept.aces)}" if about.side_count else "")


def _division(about: TrueCount, answer: str) -> str:
    if about.exact % 1:
        exact = f"{about.exact:+.2f}".rstrip("0").replace("-", "−")
        answer = f"{exact}, which rounds {ROUNDED[about.rounding]} to {answer}"
    division = f"{signed(about.running + about.for_aces)} ÷ {quarter_decks(about.left)} is {answer}."
    if about.aces is None:
        return division
    return f"{aces(about.aces_due)} should have gone by now, so {about.aces} adds {signed(about.for_aces)}. {division}"
