"""A history in a player's words: times, places, and what edge, mistakes and luck came to."""

from collections.abc import Sequence
from datetime import datetime
from statistics import NormalDist

from engine.game.actions import Action
from engine.game.games import GAMES
from engine.game.money import Cents, dollars
from engine.game.payouts import Finish
from engine.house.history.accounts import BuyIn
from engine.house.history.audit import ShoeDetails
from engine.house.history.records import Frequency
from engine.house.history.report import Point, Totals
from engine.house.history.selection import Overview, RoundPage, Selection
from engine.house.history.summary import Manner, Summary
from engine.house.night.terms import FINAL_SCOPES
from engine.house.store.purses import PRIVATE, SHARED, Scope
from ui.words import rulebook
from ui.words.numbers import counted, share
from ui.words.results import action_name, total

ENOUGH_ROUNDS = 30  # for a sum of results to be close to normal
_ENOUGH_DECISIONS = 50  # in each half, to speak of a trend
_OTHER_NAMES = {"timeout": "timed out", "left": "left the table", "decline": "decline"}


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
    """List what a player did in a round, as in "Even money, free split, stand"."""
    named = (
        _OTHER_NAMES.get(each) or action_name(Action(each), doubled=way == Manner.DOUBLED, free=way == Manner.FREE)
        for each, way in zip(row.actions.split(), row.manners, strict=True)
    )
    return ", ".join(named).capitalize()


def dealer(row: Summary) -> str:
    return "Dealer: 22 pushes" if row.finish == Finish.TWENTY_TWO else f"Dealer: {total(row.dealer_hand)}"


def where(row: Summary, now: float) -> str:
    """Say when and where a round was played, leaving out what is usual."""
    facts = [when(row.at, now)]
    if row.game != "blackjack":
        facts.append(GAMES[row.game].name)
    if row.scope != PRIVATE:
        facts.append(purse(row.scope))
    return " · ".join([*facts, f"round {row.round:,}"])


def narrowed_to(selection: Selection) -> str:
    """Name the rounds that a result is the sum of."""
    facts = ["Your result"]
    if selection.scope is not None:
        facts.append(purse(selection.scope))
    if selection.game:
        facts.append(GAMES[selection.game].name)
    return " · ".join(facts)


def buy_in(bought: BuyIn, now: float) -> str:
    return f"{'From the host' if bought.gift else 'Buy-in'}, {_day_and_time(bought.at, now)}"


def best_day(at: int | None, now: float) -> str:
    return "Best day" if at is None else f"Best day, {day(at, now)}"


def blackjacks(found: Frequency) -> str:
    return f"You had {counted(found.seen, 'blackjack')} in {counted(found.tries, 'hand')}. {_expected(found)}"


def dealer_busts(found: Frequency) -> str:
    return f"The dealer went bust in {found.seen:,} of {counted(found.tries, 'hand')} played out. {_expected(found)}"


def _expected(found: Frequency) -> str:
    return f"Chance expects {found.expected:,.{1 if found.expected < 100 else 0}f}."


def beside_chance(found: Frequency) -> str:
    """Say whether a count is among the usual ones and, if it is not, how rare it is."""
    usual = f"{found.least:,}" if found.least == found.most else f"{found.least:,} to {found.most:,}"
    if found.least <= found.seen <= found.most:
        return f"Nothing odd: {usual} is usual."
    return (
        f"{usual} is usual. A fair deal gives so {'few' if found.seen < found.least else 'many'} {_odds(found.rarity)}."
    )


def _odds(chance: float) -> str:
    return f"about 1 time in {round(1 / chance):,}" if chance > 0.001 else "less than 1 time in 1,000"


def cost_of(mistakes: int, cost: Cents) -> str:
    return f"{counted(mistakes, 'mistake')} cost {dollars(cost)}"


def accuracy(totals: Totals) -> str:
    return share(totals.decisions - totals.mistakes, totals.decisions)


def shoe_facts(story: ShoeDetails, now: float) -> str:
    """Describe a shoe in a line: its game and decks, any set deal, when it was shuffled and how long it lasted."""
    rules = story.opened.rules
    facts = [f"{rulebook.decks(rules)} of {len(rules.pack)} cards"]
    if rules.game != "blackjack":
        facts.insert(0, rules.variant.name)
    if story.opened.set_deal:
        facts.append("Set deal")
    facts.append(f"shuffled {_day_and_time(story.at, now)}")
    if story.audit:
        facts.append(counted(len(story.audit.runs), "round"))
    return " · ".join(facts)


def edge(totals: Totals) -> str:
    """Explain the house edge's part of a result."""
    if not totals.graded:
        return "What the rules cost even a player who makes no mistake."
    staked = f"the {dollars(totals.bet + totals.side_bet)} that you bet" if not totals.pending else "your graded bets"
    if totals.house > 0:
        return f"The rules and the cards left favoured you: this is what they give, on average, on {staked}."
    return f"What the rules and the cards left take, on average, from {staked}."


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
        return "The rest is the cards. Over so few rounds, it can swing a long way."
    below = NormalDist(0, totals.deviation).cdf(totals.luck)
    rarity = min(below, 1 - below)
    better = "better" if totals.luck > 0 else "worse"
    if rarity > 0.4:
        return "The rest is the cards, which ran about as they should."
    return (
        f"The cards ran {better} than average. Luck this {'good' if totals.luck > 0 else 'bad'} comes {_odds(rarity)}."
    )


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
