"""A readiness test under way. It is a stretch of events at the player's own table, so it outlasts any page."""

import json
from random import Random
from typing import NamedTuple

from engine.analysis.counting.systems import DECK_SIZE, why_uncounted
from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.counting.in_force import Adopted, bots_for, plan_at, plan_in_force
from engine.house.counting.reports import FEWEST_ROUNDS
from engine.house.play.companions import seating
from engine.house.play.house import House, NewShoe
from engine.house.store.database import Database

ROUNDS_BETWEEN_CHECKS = (2, 6)
_LENGTHS = (1, 3, 6)  # in shoes of about four decks dealt
_CARDS_A_SHOE = 4 * DECK_SIZE
_SHALLOWEST_CUT = DECK_SIZE // 4
_CARDS_A_HAND = 3  # a little over the average


class CheckAnswer(NamedTuple):
    """What a player gave for the running count, and what it was."""

    said: float | None  # None if they had lost it
    running: float
    aces: bool = False  # the count that was asked for is of the aces seen


class ReadinessAttempt(NamedTuple):
    """A readiness test that has been begun and is not marked yet."""

    first: int  # the seq of its first event
    last: int | None  # None while it goes on
    shoes: int  # that the player chose; more are dealt if these hold too few rounds
    shoes_done: int
    rounds: int  # that are finished, counted no further than `FEWEST_ROUNDS`
    check_at: int  # the round after which the count is next asked for
    answers: tuple[CheckAnswer, ...]
    adopted: Adopted | None  # None if the plan was ended before a card was dealt


def lengths(rules: Rules) -> tuple[int, ...]:
    """Return the numbers of shoes that a test may last. Shallow shoes are over soon, so it takes more of them.

    >>> lengths(Rules(decks=6, penetration=0.75)), lengths(Rules(decks=1, penetration=0.5))
    ((1, 3, 6), (8, 24, 48))
    """
    scale = max(1, round(_CARDS_A_SHOE / max(rules.terms.cut, _SHALLOWEST_CUT)))
    return tuple(scale * length for length in _LENGTHS)


def unfit(adopted: Adopted | None) -> str:
    """Return why a test cannot be marked against this plan, or an empty string if it can."""
    if not adopted:
        return "The test is marked against a plan, and you have none in force."
    if not adopted.plan.system:
        return why_uncounted(adopted.plan.rules) or "Your plan bets flat, so it has no count to test."
    hands = 1 + bots_for(adopted.plan.others) + max(step.spots for step in adopted.plan.steps)
    if adopted.plan.rules.terms.cut < max(_SHALLOWEST_CUT, _CARDS_A_HAND * hands):
        return "Your plan’s table shuffles after nearly every round, so there is no count to keep."
    return ""


def next_check(round_: int, chance: Random) -> int:
    """Return the round after which to ask for the count, a few on from this one."""
    return round_ + chance.randint(*ROUNDS_BETWEEN_CHECKS)


def start(house: House, player: PlayerId, shoes: int, chance: Random) -> None:
    """Begin a test of the plan in force, with its bots and an untouched shoe, or raise `Refused`."""
    database, table = house.database, house.table(player)
    adopted = plan_in_force(database, player)
    if attempt_of(database, player):
        raise Refused("You have a test under way. Finish that one first.")
    if not adopted or unfit(adopted):
        raise Refused(unfit(adopted))
    if shoes not in lengths(adopted.plan.rules):
        raise Refused("Your plan has changed since this page was opened. Choose the test’s length again.")
    if table.in_round:
        raise Refused("You have a hand in play at your table. Finish it first: a test starts between rounds.")
    house.play(player, NewShoe(adopted.plan.rules), *seating(table, bots_for(adopted.plan.others)))
    table = house.table(player)
    row = (player, table.seq + 1, shoes, next_check(table.round, chance))
    with database.transaction():
        database.run("INSERT INTO readiness_attempts VALUES (?, ?, NULL, ?, ?, '[]')", row)
    house.tell(player)


def attempt_of(database: Database, player: PlayerId) -> ReadinessAttempt | None:
    """Return the test that a player has begun and that is not marked yet.

    It ends with its last shoe or, if that is later, with the shoe in which it reaches `FEWEST_ROUNDS`. It ends early
    when the player stops it, or when the plan ends or gives way to another.
    """
    query = "SELECT first_seq, stopped_seq, shoes, check_at, answers FROM readiness_attempts WHERE player = ?"
    if not (row := database.run(query, (player,)).fetchone()):
        return None
    first, stopped, shoes, check_at, answers = row
    adopted = plan_at(database, player, first)
    replaced = database.value("SELECT min(seq) - 1 FROM plans_in_force WHERE player = ? AND seq > ?", (player, first))
    query = "SELECT seq FROM events WHERE table_id = ? AND seq >= ? AND kind = 'end' ORDER BY seq LIMIT ?"
    rounds = [seq for (seq,) in database.run(query, (player, first, FEWEST_ROUNDS))]
    query = "SELECT seq FROM shoes WHERE table_id = ? AND seq >= ? ORDER BY seq LIMIT ?"
    shuffles = [seq for (seq,) in database.run(query, (player, first, max(shoes, FEWEST_ROUNDS)))]
    ends = [stopped, replaced, first - 1 if unfit(adopted) else None]
    if len(rounds) == FEWEST_ROUNDS:
        ends += [seq for seq in shuffles[shoes - 1 :] if seq > rounds[-1]]
    last = min((end for end in ends if end is not None), default=None)
    done = sum(last is None or seq <= last for seq in shuffles)
    answered = tuple(CheckAnswer(*answer) for answer in json.loads(answers))
    return ReadinessAttempt(first, last, shoes, done, len(rounds), check_at, answered, adopted)


def under_test(database: Database, player: PlayerId) -> bool:
    """Return whether a player is in the middle of a test."""
    attempt = attempt_of(database, player)
    return attempt is not None and attempt.last is None


def check_no_test(database: Database, player: PlayerId) -> None:
    """Raise `Refused` if a player is in the middle of a test."""
    if under_test(database, player):
        raise Refused("A readiness test is under way at your table. Finish it or stop it first.")


def record_answer(house: House, player: PlayerId, answer: CheckAnswer, chance: Random) -> None:
    """Keep the answer to the check that is due, and set the next. A second answer to one check is passed over."""
    attempt, round_ = attempt_of(house.database, player), house.table(player).round
    if attempt and attempt.last is None and round_ >= attempt.check_at:
        row = (json.dumps([*attempt.answers, answer]), next_check(round_, chance), player)
        with house.database.transaction():
            house.database.run("UPDATE readiness_attempts SET answers = ?, check_at = ? WHERE player = ?", row)
        house.tell(player)


def stop(house: House, player: PlayerId) -> None:
    """End a test early, if one is under way. The rounds that were finished are marked."""
    if under_test(house.database, player):
        row = (house.table(player).seq, player)
        with house.database.transaction():
            house.database.run("UPDATE readiness_attempts SET stopped_seq = ? WHERE player = ?", row)
        house.tell(player)
