"""The counting ladder: five rungs, and the questions that each one asks. This module needs no numba."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, cycle, islice
from random import Random

from engine.analysis.coach.advice import Position
from engine.analysis.counting.deviations import Deviation, counter_plays
from engine.analysis.counting.instructions import instruction
from engine.analysis.counting.systems import Rounding, System, running_count, signed, true_count
from engine.analysis.strategy.chart import Chart, Square
from engine.analysis.strategy.examples import LEARNER, MIDDLE, hands_on, laid_out, off_the_top
from engine.game import events as e
from engine.game.actions import Action, Decision, allowed
from engine.game.cards import ACE, PACK, RANKS, SUITS, Card, card_name, full_shoe, points
from engine.game.hand import Hand, Spot
from engine.game.rules import Rules, dealer_hits
from engine.game.table import Table, evolve

DECKS = 6  # for every rung but the last, which uses the player's own rules
HALF_DECK = len(PACK) // 2
DEVIATIONS_TAUGHT = 18
ROUNDS = {Rounding.FLOOR: "down", Rounding.TRUNCATE: "towards zero", Rounding.ROUND: "off"}
_SPOTS = (MIDDLE - 1, MIDDLE, MIDDLE + 1)
_CHOICES = 5
_TRAY_SLACK = 4  # cards either side of a half deck


@dataclass(frozen=True, slots=True)
class Rung:
    name: str
    summary: str
    questions: int
    pass_mark: int
    needs_true_count: bool = False
    needs_deviations: bool = False
    paced: bool = False  # its cards are dealt one by one, at a speed that the player chooses

    def suits(self, system: System) -> bool:
        return system.balanced or not self.needs_true_count

    def passed_by(self, correct: int) -> bool:
        return correct >= self.pass_mark


# The keys are part of the stored format.
RUNGS: Mapping[str, Rung] = {
    "values": Rung("Card values", "What each card adds to the count.", 26, 25),
    "running": Rung("Running count", "Keep the count as rounds are dealt at a set speed.", 6, 5, paced=True),
    "tray": Rung("Discard tray", "Judge the decks that are left, to half a deck.", 10, 8),
    "true-count": Rung(
        "True count", "Divide the running count by the decks that are left.", 12, 11, needs_true_count=True
    ),
    "deviations": Rung("Deviations", "Know when the count overrules the chart.", 20, 18, needs_deviations=True),
}


@dataclass(frozen=True, slots=True)
class Syllabus:
    """The way of counting that the ladder teaches. Only the last rung needs the chart and the deviations."""

    rules: Rules
    system: System
    rounding: Rounding
    chart: Chart | None = None
    deviations: Sequence[Deviation] = ()  # all that the counter follows, the most valuable first
    taught: Sequence[Deviation] = ()  # those of them that are drilled: see `teaching`
    planned: bool = False  # the system and the deviations are those of the player's plan

    @property
    def count_name(self) -> str:
        """The count that the deviations go by."""
        return "true count" if self.system.balanced else "running count"

    def instruction(self, deviation: Deviation) -> str:
        """Return what to do at every count with the hand that a deviation is about."""
        assert self.chart
        return instruction(self.rules, self.chart, self.deviations, deviation.square)


@dataclass(frozen=True, slots=True)
class RungQuestion:
    words: str
    answer: str  # a signed count, one of `options`, or an action
    why: str
    tables: tuple[Table, ...]  # shown one after another; the last stays for the answer
    options: tuple[str, ...] = ()
    offered: frozenset[Action] = frozenset()  # with neither these nor options, the answer is a typed count
    tray: int | None = None  # cards in the discard tray, seen from the side
    running: int | None = None  # given
    count_before: float | None = None  # the running count before this question's cards are dealt


def rung_after(key: str, system: System) -> str | None:
    """Return the key of the next rung up that suits a system, or None at the top."""
    above = list(RUNGS)[list(RUNGS).index(key) + 1 :]
    return next((each for each in above if RUNGS[each].suits(system)), None)


def questions(key: str, syllabus: Syllabus, chance: Random) -> Iterator[RungQuestion]:
    """Return the questions of one run of a rung."""
    rules, system = syllabus.rules, syllabus.system
    match key:
        case "values":
            return card_values(rules, system, chance)
        case "running":
            return running_counts(rules, system, chance)
        case "tray":
            return trays(rules, chance)
        case "true-count":
            return true_counts(rules, system, syllabus.rounding, chance)
    return deviation_plays(syllabus, chance)


def empty_table(rules: Rules) -> Table:
    return Table(rules=replace(rules, decks=DECKS), unseen=full_shoe(DECKS))


def card_values(rules: Rules, system: System, chance: Random) -> Iterator[RungQuestion]:
    """Ask what a card adds to the count, for every rank twice."""
    cards = [Card(rank + suit) for rank in RANKS for suit in chance.sample(SUITS, 2)]
    options = tuple(map(signed, sorted(set(system.tags))))
    for number, card in enumerate(chance.sample(cards, len(cards)), 1):
        tag = signed(system.tags[points(card) - 1])
        table = empty_table(rules)._replace(round=number, spots=(Spot(MIDDLE, LEARNER, 0, (Hand((card,)),)),))
        yield RungQuestion(
            "What does it count?", tag, f"The {card_name(card).lower()} counts {tag}.", (table,), options
        )


def running_counts(rules: Rules, system: System, chance: Random) -> Iterator[RungQuestion]:
    """Ask for the count after each of several rounds from one shoe. The cards are cleared before the question."""
    table, shoe = empty_table(rules), chance.sample(PACK * DECKS, len(PACK) * DECKS)
    for _ in range(RUNGS["running"].questions):
        before = running_count(system, DECKS, table.unseen)
        spots = tuple(Spot(number, LEARNER, 0, (Hand(),)) for number in _SPOTS)
        table = table._replace(round=table.round + 1, spots=spots, dealer=Hand(), discards=table.dealt)
        tables = tuple(accumulate(_deal(table, shoe), evolve, initial=table))
        table = tables[-1]._replace(spots=spots, dealer=Hand(), discards=tables[-1].dealt)
        after = running_count(system, DECKS, table.unseen)
        why = f"It was {signed(before)} and that round added {signed(after - before)}. Carry on from {signed(after)}."
        yield RungQuestion("What is the running count?", signed(after), why, (*tables, table), count_before=before)


def _deal(table: Table, shoe: list[Card]) -> list[e.Event]:
    """Deal a round in which everyone draws as the dealer does, but stands on a stiff hand against a weak upcard."""
    events: list[e.Event] = []
    hands: dict[int | None, Hand] = dict.fromkeys((*_SPOTS, None), Hand())
    terms = table.rules.terms

    def deal(spot: int | None, card: Card, *, hole: bool = False) -> None:
        hands[spot] = Hand((*hands[spot].cards, card))
        events.append(e.HoleShown(card) if hole else e.CardDealt(card, spot))

    for spot in (*_SPOTS, None, *_SPOTS):
        deal(spot, shoe.pop())
    events.append(e.HoleDealt(table.dealt + len(events)))
    hole = shoe.pop()
    for spot in () if Hand((*hands[None].cards, hole)).blackjack else _SPOTS:
        while hands[spot].total < (12 if 2 <= hands[None].total <= 6 and not hands[spot].soft else 17):
            deal(spot, shoe.pop())
    deal(None, hole, hole=True)
    while dealer_hits(terms, hands[None].total, hands[None].soft):
        deal(None, shoe.pop())
    return events


def decks_in_words(halves: int) -> str:
    """Write a number of half decks as decks.

    >>> decks_in_words(1), decks_in_words(4), decks_in_words(7)
    ('½', '2', '3½')
    """
    whole, half = divmod(halves, 2)
    return f"{whole or ''}½" if half else str(whole)


def trays(rules: Rules, chance: Random) -> Iterator[RungQuestion]:
    """Ask how many decks are left, once for each depth of the tray."""
    for left in chance.sample(range(2, 2 * DECKS), RUNGS["tray"].questions):
        gone = 2 * DECKS - left
        first = chance.randint(max(1, left - _CHOICES + 1), min(left, 2 * DECKS + 1 - _CHOICES))
        yield RungQuestion(
            f"How many of {DECKS} decks are left?",
            decks_in_words(left),
            f"{decks_in_words(gone)} in the tray leaves {decks_in_words(left)} of {DECKS}.",
            (empty_table(rules),),
            tuple(map(decks_in_words, range(first, first + _CHOICES))),
            tray=gone * HALF_DECK + chance.randint(-_TRAY_SLACK, _TRAY_SLACK),
        )


def true_counts(rules: Rules, system: System, rounding: Rounding, chance: Random) -> Iterator[RungQuestion]:
    """Ask for the true count, given the running count and the decks that are left."""
    reach = round(12 * max(system.tags))
    for running in chance.sample([count for count in range(-reach, reach + 5) if count], RUNGS["true-count"].questions):
        left = chance.randint(2, 2 * DECKS - 1)
        answer, exact = true_count(running, left * HALF_DECK, rounding), 2 * running / left
        result = signed(answer)
        if exact != answer:
            result = f"{exact:+.2f}".rstrip("0").replace("-", "−") + f", which rounds {ROUNDS[rounding]} to {result}"
        yield RungQuestion(
            "What is the true count?",
            signed(answer),
            f"{signed(running)} ÷ {decks_in_words(left)} is {result}.",
            (empty_table(rules),),
            tray=(2 * DECKS - left) * HALF_DECK,
            running=running,
        )


def teaching(syllabus: Syllabus, deviations: Sequence[Deviation]) -> Syllabus:
    """Return a syllabus, which must have its chart, with these deviations. It drills the first that a hand turns on."""
    syllabus = replace(syllabus, deviations=deviations)
    taught = islice((each for each in deviations if _cases(syllabus, each)), DEVIATIONS_TAUGHT)
    return replace(syllabus, taught=tuple(taught))


def deviation_plays(syllabus: Syllabus, chance: Random) -> Iterator[RungQuestion]:
    """Ask each taught deviation at least once, at a count close to its index."""
    taught = syllabus.taught
    asked = islice(cycle(chance.sample(taught, len(taught))), RUNGS["deviations"].questions)
    for number, deviation in enumerate(asked, 1):
        position, count = chance.choice(_cases(syllabus, deviation))
        yield RungQuestion(
            f"{syllabus.count_name.capitalize()} {signed(count)}",
            deviation.action(count),
            f"{deviation.name}: {syllabus.instruction(deviation)}",
            (laid_out(position, chance, number),),
            offered=position.offered,
        )


def _cases(syllabus: Syllabus, deviation: Deviation) -> list[tuple[Position, int]]:
    """Return the smallest hands whose play turns on a deviation, at the nearby counts where no other overrules it."""
    rules, chart, every = syllabus.rules, syllabus.chart, syllabus.deviations
    assert chart
    counts, place = range(deviation.index - 2, deviation.index + 2), deviation.square
    if place is None:
        offer = frozenset({Action.INSURE, Action.DECLINE})
        hands = [hands_on(rules, Square("hard", total, ACE))[0] for total in range(8, 20)]
        return [(off_the_top(rules, hand, offer), count) for hand in hands for count in counts]

    def follows(hand: Decision, count: int) -> bool:
        return counter_plays(hand, allowed(rules, hand), count, chart, every) is deviation.action(count)

    hands = [hand for hand in hands_on(rules, place) if all(follows(hand, count) for count in counts[1:3])]
    hands = [hand for hand in hands if len(hand.cards) == len(hands[0].cards)]
    return [(off_the_top(rules, hand), count) for hand in hands for count in counts if follows(hand, count)]
