"""The counting ladder: five rungs, and the questions that each one asks. This module needs no numba."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, cycle, islice
from random import Random
from typing import NamedTuple

from engine.analysis.coach.advice import Position
from engine.analysis.counting.deviations import Deviation, counter_plays
from engine.analysis.counting.instructions import Instruction, instruction
from engine.analysis.counting.method import CountingMethod, DeckEstimate
from engine.analysis.counting.systems import DECK_SIZE, Rounding, System, aces_seen, running_count, signed
from engine.analysis.strategy.chart import Chart, Square
from engine.analysis.strategy.examples import LEARNER, MIDDLE, hands_on, laid_out, off_the_top
from engine.game import events as e
from engine.game.actions import Action, Decision, allowed
from engine.game.cards import ACE, RANKS, SUITS, Card, points
from engine.game.hand import Hand, Spot
from engine.game.rules import Rules, dealer_hits
from engine.game.table import Table, evolve

DEVIATIONS_TAUGHT = 18
_SPOTS = (MIDDLE - 1, MIDDLE, MIDDLE + 1)
_CHOICES = 5
_FEWEST_STEPS = 4  # into which a tray is divided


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
    "tray": Rung("Discard tray", "Judge the decks that are left, by eye.", 10, 8),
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
    ace_side_count: bool = False
    deck_estimate: DeckEstimate = DeckEstimate.EXACT

    @property
    def tray_step(self) -> DeckEstimate:
        """How finely the decks are judged: as the plan does if the shoe allows, or as suits its size."""
        estimate = self.deck_estimate
        if estimate is not DeckEstimate.EXACT and self.rules.shoe_size >= _FEWEST_STEPS * estimate.cards:
            return estimate
        return DeckEstimate.QUARTER if self.rules.decks <= 2 else DeckEstimate.HALF

    def instruction(self, deviation: Deviation) -> Instruction:
        """Return what to do at every count with the hand that a deviation is about."""
        assert self.chart
        return instruction(self.rules, self.chart, self.deviations, deviation.square)


class CardValue(NamedTuple):
    card: Card


class KeptCounts(NamedTuple):
    running: float
    aces: int  # seen


class RunningCount(NamedTuple):
    """The counts before a round, after it, and to go on from, which differ from those after it if it ends the shoe."""

    before: KeptCounts
    after: KeptCounts
    going_on: KeptCounts
    shuffled: bool
    side_count: bool
    asks_aces: bool


class DecksLeft(NamedTuple):
    decks: int
    gone: int  # cards


class TrueCount(NamedTuple):
    """A division to be done. With `aces` it is for the count to bet by, to which those add `for_aces`."""

    running: int
    left: int  # cards
    rounding: Rounding
    aces: int | None = None  # seen
    aces_due: int = 0
    for_aces: float = 0

    @property
    def exact(self) -> float:
        return DECK_SIZE * (self.running + self.for_aces) / self.left


class IndexPlay(NamedTuple):
    system: System
    at: int  # the count
    instruction: Instruction


@dataclass(frozen=True, slots=True)
class RungQuestion:
    about: CardValue | RunningCount | DecksLeft | TrueCount | IndexPlay
    answer: str  # a signed count, one of `options`, or an action
    tables: tuple[Table, ...]  # shown one after another; the last stays for the answer
    options: tuple[str, ...] = ()
    offered: frozenset[Action] = frozenset()  # with neither these nor options, the answer is a typed count
    tray: int | None = None  # cards in the discard tray, seen from the side


def rung_after(key: str, system: System) -> str | None:
    """Return the key of the next rung up that suits a system, or None at the top."""
    above = list(RUNGS)[list(RUNGS).index(key) + 1 :]
    return next((each for each in above if RUNGS[each].suits(system)), None)


def questions(key: str, syllabus: Syllabus, chance: Random) -> Iterator[RungQuestion]:
    """Return the questions of one run of a rung."""
    match key:
        case "values":
            return card_values(syllabus.rules, syllabus.system, chance)
        case "running":
            return running_counts(syllabus, chance)
        case "tray":
            return trays(syllabus, chance)
        case "true-count":
            return true_counts(syllabus, chance)
    return deviation_plays(syllabus, chance)


def empty_table(rules: Rules) -> Table:
    return Table(rules=rules, unseen=rules.full_shoe)


def card_values(rules: Rules, system: System, chance: Random) -> Iterator[RungQuestion]:
    """Ask what a card adds to the count, for every rank twice."""
    cards = [Card(rank + suit) for rank in RANKS for suit in chance.sample(SUITS, 2)]
    options = tuple(map(signed, sorted(set(system.tags))))
    for number, card in enumerate(chance.sample(cards, len(cards)), 1):
        tag = signed(system.tags[points(card) - 1])
        table = empty_table(rules)._replace(round=number, spots=(Spot(MIDDLE, LEARNER, 0, (Hand((card,)),)),))
        yield RungQuestion(CardValue(card), tag, (table,), options)


def running_counts(syllabus: Syllabus, chance: Random) -> Iterator[RungQuestion]:
    """Ask for the count after each of several rounds. The cards are cleared before the question.

    With a side count, half of the questions are about the aces. A shoe is shuffled once half of it is dealt.
    """
    rules, system, decks, asked = syllabus.rules, syllabus.system, syllabus.rules.decks, RUNGS["running"].questions
    about_aces = chance.sample(range(asked), asked // 2) if syllabus.ace_side_count else []
    spots, table = tuple(Spot(number, LEARNER, 0, (Hand(),)) for number in _SPOTS), empty_table(rules)

    def kept(table: Table) -> KeptCounts:
        return KeptCounts(running_count(system, decks, table.unseen), aces_seen(decks, table.unseen))

    for number in range(asked):
        if not table.dealt:
            shoe = chance.sample(rules.pack * decks, rules.shoe_size)
        table = table._replace(round=number + 1, spots=spots, dealer=Hand(), discards=table.dealt)
        tables = tuple(accumulate(_deal(table, shoe), evolve, initial=table))
        cleared = tables[-1]._replace(spots=spots, dealer=Hand(), discards=tables[-1].dealt)
        before, after, shuffled = kept(table), kept(cleared), 2 * cleared.dealt > rules.shoe_size
        table = empty_table(rules) if shuffled else cleared
        about = RunningCount(before, after, kept(table), shuffled, syllabus.ace_side_count, number in about_aces)
        yield RungQuestion(about, signed(after.aces if about.asks_aces else after.running), (*tables, cleared))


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


def quarter_decks(cards: int) -> str:
    """Write cards as decks, to the nearest quarter.

    >>> quarter_decks(26), quarter_decks(104), quarter_decks(195), quarter_decks(0)
    ('½', '2', '3¾', '0')
    """
    whole, quarters = divmod(round(4 * cards / DECK_SIZE), 4)
    return f"{whole or ''}{'¼½¾'[quarters - 1]}" if quarters else str(whole)


def _depths(syllabus: Syllabus) -> range:
    """Return the numbers of cards that a question may leave in the shoe."""
    step, size = syllabus.tray_step.cards, syllabus.rules.shoe_size
    return range(2 * step if size > 8 * step else step, size, step)


def trays(syllabus: Syllabus, chance: Random) -> Iterator[RungQuestion]:
    """Ask how many decks are left, at each depth of the tray before any comes again."""
    decks, size, depths = syllabus.rules.decks, syllabus.rules.shoe_size, _depths(syllabus)
    marks, slack = range(depths.step, size + 1, depths.step), depths.step // 6
    runs = [marks[first : first + _CHOICES] for first in range(max(1, len(marks) - _CHOICES + 1))]
    for left in islice(cycle(chance.sample(depths, len(depths))), RUNGS["tray"].questions):
        yield RungQuestion(
            DecksLeft(decks, size - left),
            quarter_decks(left),
            (empty_table(syllabus.rules),),
            tuple(map(quarter_decks, chance.choice([run for run in runs if left in run]))),
            tray=size - left + chance.randint(-slack, slack),
        )


def true_counts(syllabus: Syllabus, chance: Random) -> Iterator[RungQuestion]:
    """Ask for the true count, given the running count and the decks that are left.

    With a side count, every second question gives the aces too, and asks for the count to bet by.
    """
    system, rules = syllabus.system, syllabus.rules
    reach = max(6, round(min(12, 4 + 2 * rules.decks) * max(system.tags)))
    counts = chance.sample([count for count in range(-reach, reach + 5) if count], RUNGS["true-count"].questions)
    for number, running in enumerate(counts):
        left = chance.choice(_depths(syllabus))
        about = TrueCount(running, left, syllabus.rounding)
        if syllabus.ace_side_count and number % 2:
            due = (rules.shoe_size - left) // len(RANKS)
            aces = chance.randint(max(0, due - 3), min(due + 3, rules.full_shoe[0]))
            about = about._replace(aces=aces, aces_due=due, for_aces=system.ace_weight * (due - aces))
        answer = CountingMethod(system, syllabus.rounding).convert(running + about.for_aces, left)
        yield RungQuestion(about, signed(answer), (empty_table(rules),), tray=rules.shoe_size - left)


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
            IndexPlay(syllabus.system, count, syllabus.instruction(deviation)),
            deviation.action(count),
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
