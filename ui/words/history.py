"""A history in a player's words: times, places, and what edge, mistakes and luck came to."""

from collections.abc import Sequence
from datetime import datetime
from statistics import NormalDist

from engine.game.money import Cents, dollars
from engine.house.history.report import Point, Totals
from engine.house.store.purses import PRIVATE, SHARED, Scope
from ui.words.numbers import counted, share

ENOUGH_ROUNDS = 30  # for a sum of results to be close to normal
_ENOUGH_DECISIONS = 50  # in each half, to speak of a trend


def day(at: int, now: float) -> str:
    moment, today = datetime.fromtimestamp(at), datetime.fromtimestamp(now)
    if moment.date() == today.date():
        return "Today"
    return f"{moment.day} {moment:%b}" + (f" {moment.year}" if moment.year != today.year else "")


def when(at: int, now: float) -> str:
    return f"{day(at, now)}, {datetime.fromtimestamp(at):%H:%M}"


def purse(scope: Scope) -> str:
    return {PRIVATE: "Your table", SHARED: "Shared table"}.get(scope, f"Casino night {scope - SHARED}")


def sign(amount: Cents) -> str | None:
    """For the attribute `data-sign`, which colours an amount."""
    return "up" if amount > 0 else "down" if amount < 0 else None


def edge(totals: Totals) -> str:
    if not totals.graded:
        return "What the rules cost even a perfect player."
    staked = f"the {dollars(totals.bet)} that you bet" if not totals.pending else "your graded bets"
    if totals.edge < 0:
        return f"These rules favour the player: this is what they give on {staked}."
    return f"What the rules take, on average, from {staked}."


def mistakes(totals: Totals) -> str:
    if not totals.decisions:
        return "No decision has been graded yet."
    if not totals.mistakes:
        return f"None in {counted(totals.decisions, 'decision')}."
    return f"{totals.mistakes:,} of {counted(totals.decisions, 'decision')} gave this away, whatever cards came."


def luck(totals: Totals) -> str:
    if totals.pending:
        return f"The rest, with all of the {counted(totals.pending, 'round')} still to be graded."
    if totals.rounds < ENOUGH_ROUNDS:
        return "The rest is the cards. Over so few rounds, it is nearly everything."
    below = NormalDist(0, totals.deviation).cdf(totals.luck)
    rarity = min(below, 1 - below)
    better = "better" if totals.luck > 0 else "worse"
    if rarity > 0.4:
        return "The rest is the cards, which ran about as they should."
    odds = f"about 1 time in {round(1 / rarity):,}" if rarity > 0.001 else "less than 1 time in 1,000"
    return f"The cards ran {better} than average. Luck this {'good' if totals.luck > 0 else 'bad'} comes {odds}."


def trend(course: Sequence[Point]) -> str:
    """The first half of the rounds against the second."""
    first, whole = course[(len(course) - 1) // 2].so_far, course[-1].so_far
    halves = (first.decisions, first.mistakes), (whole.decisions - first.decisions, whole.mistakes - first.mistakes)
    if min(decisions for decisions, _ in halves) < _ENOUGH_DECISIONS:
        return ""
    early, late = (share(decisions - wrong, decisions) for decisions, wrong in halves)
    return f"You chose right {early} of the time in the first half of these rounds, and {late} in the second."
