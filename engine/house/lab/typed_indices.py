"""The deviation that a counter means by words such as "16 v 10", "A8 vs 6" or "15 against 10: surrender"."""

import re
from collections.abc import Sequence

from engine.analysis.counting.deviations import QUESTIONS, Deviation
from engine.analysis.strategy.chart import Chart, Square
from engine.analysis.strategy.examples import hands_on
from engine.game.actions import Action, allowed
from engine.game.cards import ACE, TEN
from engine.game.refusal import Refused
from engine.game.rules import Rules

_CARD = r"(10|[2-9]|ace|ten|[atjqk])"
_ENTRY = re.compile(rf"(?:insurance|(?P<hand>.+?) ?(?:against|versus|vs?) ?(?P<upcard>{_CARD}))\b(?P<plays>.*)")
_TOTAL = re.compile(r"(?:hard|h|(soft|s))? ?([4-9]|1\d|2[01])")
_TWO_CARDS = re.compile(rf"{_CARD} ?{_CARD}")
_PAIR = re.compile(rf"(?:pair of )?{_CARD} ?s")
_EXAMPLE = "Name a hand as in “16 against 10”, “A,8 against 6”, “10,10 against 5” or “Insurance”."


def full_name(deviation: Deviation) -> str:
    """Return the words that tell a deviation from any other on its square."""
    return f"{deviation.name}: {deviation.above} or {deviation.below}"


def deviation_named(written: str, index: int, rules: Rules, chart: Chart, solved: Sequence[Deviation]) -> Deviation:
    """Return the solver's deviation of this name or, if it derived none, a new one at this index.

    The name may end with the play that is made from the index up, and then with the one that is made below it.
    """
    place, plays = _read(written)
    here = [each for each in solved if each.square == place]
    found = [each for each in here if plays == (each.above, each.below)[: len(plays)]]
    if len(found) > 1:
        raise Refused(f"This hand has several indices. Write {_either(found)}.")
    if found:
        return found[0]
    new = _insurance(rules, index) if place is None else _underived(place, plays, index, rules, chart)
    meant = next((each for each in here if {each.above, each.below} == {new.above, new.below}), new)
    if plays != (meant.above, meant.below)[: len(plays)]:
        raise Refused(f"Write {_either([meant])}. The first play is the one that is made from the index up.")
    return meant


def _read(written: str) -> tuple[Square | None, tuple[Action, ...]]:
    """Return the square, which is None for insurance, and any plays that are named after it.

    >>> [_read(text)[0].name for text in ("16v10", "Hard 12 vs. ace", "A7 v 2", "TT v 5", "88 v K", "9s v 7")]
    ['16 against 10', '12 against A', 'Soft 18 against 2', '10,10 against 5', '8,8 against 10', '9,9 against 7']
    """
    entry = _ENTRY.fullmatch(" ".join(re.findall(r"[a-z\d]+", written.lower())))
    if not entry:
        raise Refused(_EXAMPLE)
    plays = [word for word in entry["plays"].split() if word != "or"]
    if len(plays) > 2 or not set(plays) <= set(Action):
        raise Refused("After the hand, name at most two plays, as in “16 against 10: stand or hit”.")
    place = _square(entry["hand"], _points(entry["upcard"])) if entry["hand"] else None
    return place, tuple(map(Action, plays))


def _square(hand: str, upcard: int) -> Square:
    if total := _TOTAL.fullmatch(hand):
        return Square("soft" if total[1] else "hard", int(total[2]), upcard)
    if not (cards := _TWO_CARDS.fullmatch(hand) or _PAIR.fullmatch(hand)):
        raise Refused(_EXAMPLE)
    points = sorted(map(_points, cards.groups()))
    low, high = points[0], points[-1]
    if low == high:
        return Square("pairs", low, upcard)
    if low != ACE:
        raise Refused(f"An index is for a total, whatever its cards. Write {low + high} for this hand.")
    return Square("soft", 11 + high, upcard)


def _points(card: str) -> int:
    if card.isdigit():
        return int(card)
    return ACE if card.startswith("a") else TEN


def _insurance(rules: Rules, index: int) -> Deviation:
    if not rules.insurance:
        raise Refused("These rules have no insurance.")
    return Deviation(None, index, Action.INSURE, Action.DECLINE)


def _underived(place: Square, plays: tuple[Action, ...], index: int, rules: Rules, chart: Chart) -> Deviation:
    """Return a choice between a play and the chart's answer to the questions that a counter asks after that one."""
    if not (hands := hands_on(rules, place)):
        raise Refused("These rules give that hand no choice.")
    offered = allowed(rules, hands[0])
    for play in plays:
        if play not in offered:
            raise Refused(f"These rules do not let that hand {play}.")
    asked = next((each for each in QUESTIONS if each in plays), None) or _usual_question(place, offered)
    instead = chart.cells[place].best(offered - set(QUESTIONS[: QUESTIONS.index(asked) + 1]))
    if place.section == "pairs" and Action.SPLIT not in (asked, instead):
        raise Refused("A pair that is not split goes by its total. Give the index for that.")
    # A high count favours the play that is asked about, except that it can tell against a split or a surrender.
    if asked in (Action.SPLIT, Action.SURRENDER) and plays == (instead, asked):
        return Deviation(place, index, instead, asked)
    return Deviation(place, index, asked, instead)


def _usual_question(place: Square, offered: frozenset[Action]) -> Action:
    """Return the play that a printed index for this square is about, or raise `Refused` if that is unclear."""
    soft, strong = place.section == "soft", place.upcard in (8, 9, TEN, ACE)
    if place.section == "pairs":
        if place.row == TEN:
            return Action.SPLIT
        raise Refused(f"Add the play that is made from the index up, as in “{place.name}: split”.")
    if place.row > 11 and not soft and strong and Action.SURRENDER in offered:
        raise Refused(f"Add the play, as in “{place.name}: surrender” or “{place.name}: stand”.")
    stands = place.row >= 18 and strong if soft else place.row > 11
    if not stands and Action.DOUBLE not in offered:
        raise Refused("These rules do not let that hand double.")
    return Action.STAND if stands else Action.DOUBLE


def _either(deviations: Sequence[Deviation]) -> str:
    return " or ".join(f"“{full_name(each)}”" for each in deviations)
