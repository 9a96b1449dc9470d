"""A history in a player's words: times, places, and what edge, mistakes and luck came to."""

from collections.abc import Sequence
from datetime import datetime
from statistics import NormalDist

from engine.game.money import Cents, dollars
from engine.house.history.audit import ShoeDetails
from engine.house.history.report import Point, Totals
from engine.house.history.selection import Overview, RoundPage
from engine.house.history.summary import Summary
from engine.house.night.terms import FINAL_SCOPES
from engine.house.store.purses import PRIVATE, SHARED, Scope
from ui.words import rulebook
from ui.words.numbers import counted, share

ENOUGH_ROUNDS = 30  # for a sum of results to be close to normal
_ENOUGH_DECISIONS = 50  # in each half, to speak of a trend
_ABSENCES = {"timeout": "timed out", "left": "left the table"}


def day(at: int, now: float) -> str:
    """Return the day of a time as it stands inside a sentence, such as "today" or "3 Mar"."""
    moment, today = datetime.fromtimestamp(at), datetime.fromtimestamp(now)
    if moment.date() == today.date():
        return "today"
    return f"{moment.day} {moment:%b}" + (f" {moment.year}" if moment.year != today.year else "")


def when(at: int, now: float) -> str:
    """Return a day and a time as they stand by themselves, such as "Today, 09:30"."""
    return rulebook.opening(_day_and_time(at, now))


def _day_and_time(at: int, now: float) -> str:
    return f"{day(at, now)}, {datetime.fromtimestamp(at):%H:%M}"


def purse(scope: Scope) -> str:
    """Say where the money of a purse is played.

    >>> purse(SHARED), purse(SHARED + 2), purse(FINAL_SCOPES + SHARED + 2)
    ('Shared table', 'Casino night 2', 'Casino night 2, final table')
    """
    if scope > FINAL_SCOPES:
        return f"{purse(scope - FINAL_SCOPES)}, final table"
    return {PRIVATE: "Your table", SHARED: "Shared table"}.get(scope, f"Casino night {scope - SHARED}")


def sign(amount: Cents) -> str | None:
    """Return the value for the attribute `data-sign`, which colours an amount."""
    if not amount:
        return None
    return "up" if amount > 0 else "down"


def catching_up(overview: Overview) -> str:
    """Say what is still being worked out, if anything."""
    notes = []
    if overview.unlisted:
        notes.append("Your rounds are still being read, so these figures will grow.")
    if overview.totals.pending:
        notes.append(f"{counted(overview.totals.pending, 'round')} pending: the coach is grading.")
    return " ".join(notes)


def nothing_here(overview: Overview) -> str:
    """Return the heading for a history with no rounds to show, or nothing if it has some."""
    if overview.course:
        return ""
    return "No rounds in this period" if overview.scopes else "No rounds yet"


def place(listing: RoundPage) -> str:
    """Say where a page of rounds stands among them all, as in "11–20 of 121"."""
    if not listing.rows:
        return "No such rounds"
    return f"{listing.skipped + 1:,}–{listing.skipped + len(listing.rows):,} of {listing.count:,}"


def actions(row: Summary) -> str:
    """List what a player did in a round, as in "Even money, split, stand"."""
    return ", ".join(_ABSENCES.get(each, each.replace("-", " ")) for each in row.actions.split()).capitalize()


def cost_of(mistakes: int, cost: Cents) -> str:
    return f"{counted(mistakes, 'mistake')} cost {dollars(cost)}"


def accuracy(totals: Totals) -> str:
    return share(totals.decisions - totals.mistakes, totals.decisions)


def blackjack_rate(totals: Totals) -> str:
    return f"1 in {counted(max(1, round(totals.rounds / totals.blackjacks)), 'round')}" if totals.blackjacks else ""


def shoe_facts(story: ShoeDetails, now: float) -> str:
    """Describe a shoe in a line: its decks, whether its deal was set, when it was shuffled and how long it lasted."""
    facts = [rulebook.decks(story.opened.rules)]
    if story.opened.set_deal:
        facts.append("Set deal")
    facts.append(f"shuffled {_day_and_time(story.at, now)}")
    if story.audit:
        facts.append(counted(len(story.audit.runs), "round"))
    return " · ".join(facts)


def edge(totals: Totals) -> str:
    """Explain the house edge's part of a result."""
    if not totals.graded:
        return "What the rules cost even a perfect player."
    staked = f"the {dollars(totals.bet + totals.side_bet)} that you bet" if not totals.pending else "your graded bets"
    if totals.house > 0:
        return f"These rules favour the player: this is what they give on {staked}."
    return f"What the rules take, on average, from {staked}."


def mistakes(totals: Totals) -> str:
    """Explain the mistakes' part of a result."""
    if not totals.decisions:
        return "No decision has been graded yet."
    if not totals.mistakes:
        return f"None in {counted(totals.decisions, 'decision')}."
    return f"{totals.mistakes:,} of {counted(totals.decisions, 'decision')} gave this away, whatever cards came."


def luck(totals: Totals) -> str:
    """Explain luck's part of a result and, given enough rounds, how rare such luck is."""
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
    """Compare the accuracy of the first half of the rounds with the second, if there are enough decisions."""
    if not course:
        return ""
    first, whole = course[(len(course) - 1) // 2].so_far, course[-1].so_far
    halves = (first.decisions, first.mistakes), (whole.decisions - first.decisions, whole.mistakes - first.mistakes)
    if min(decisions for decisions, _ in halves) < _ENOUGH_DECISIONS:
        return ""
    early, late = (share(decisions - wrong, decisions) for decisions, wrong in halves)
    return f"You chose right {early} of the time in the first half of these rounds, and {late} in the second."
