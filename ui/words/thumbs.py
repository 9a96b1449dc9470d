"""Rules of thumb in a player's words."""

from collections.abc import Sequence

from engine.analysis.strategy.chart import UPCARDS, label
from engine.analysis.strategy.thumbs import HIT_LOW, NO_INSURANCE, STAND_HIGH, Thumb
from engine.game.actions import Action
from engine.game.cards import ACE

_PLAINLY = {HIT_LOW: "hit on 16 or less", STAND_HIGH: "stand on 17 or more"}
_FALLBACKS = {thumb: f"{words.capitalize()}, unless another rule applies" for thumb, words in _PLAINLY.items()}
_FALLBACKS[NO_INSURANCE] = "Never take insurance or even money"
_VERBS = {Action.STAND: "Stand on", Action.HIT: "Never stand on"}


def saying(thumb: Thumb) -> str:
    """Return a rule as it is taught.

    >>> saying(Thumb(Action.STAND, "hard", (13, 14, 15, 16), (2, 3, 4, 5, 6)))
    'Stand on 13 to 16 against 2 to 6'
    >>> saying(Thumb(Action.SPLIT, "pairs", (1, 8))), saying(Thumb(Action.HIT, "soft", (18,), (9, 10, 1)))
    ('Always split aces and 8s', 'Never stand on soft 18 against 9 to ace')
    """
    return " ".join(clauses(thumb))


def clauses(thumb: Thumb) -> list[str]:
    """Return a rule's move and, if it holds against only some upcards, a clause that names them."""
    if thumb in _FALLBACKS:
        return [_FALLBACKS[thumb]]
    words = f"{_VERBS.get(thumb.action, thumb.action.capitalize())} {hands(thumb)}"
    if thumb.upcards != UPCARDS:
        return [words, f"against {upcards(thumb)}"]
    return [words if thumb.action is Action.HIT else f"Always {words[0].lower()}{words[1:]}"]


def hands(thumb: Thumb) -> str:
    if thumb.section == "pairs":
        return _listed(["aces" if card == ACE else f"{card}s" for card in thumb.rows], "and")
    return ("soft " if thumb.section == "soft" else "") + _run(list(map(str, thumb.rows)), "and")


def upcards(thumb: Thumb) -> str:
    return _run(["ace" if card == ACE else label(card) for card in thumb.upcards], "or")


def ruling(thumb: Thumb) -> str:
    """Return the rule that decides a hand, for someone who has that hand before them."""
    if thumb in _PLAINLY:
        return f"No other rule fits, so {_PLAINLY[thumb]}."
    return f"{saying(thumb)}."


def cited(thumb: Thumb) -> str:
    """Return the coach's sentence on the rule that a mistake broke."""
    words = saying(thumb)
    return f"Rule of thumb: {words[0].lower()}{words[1:]}."


def _run(names: Sequence[str], joint: str) -> str:
    return _listed(names, joint) if len(names) <= 2 else f"{names[0]} to {names[-1]}"


def _listed(names: Sequence[str], joint: str) -> str:
    return f" {joint} ".join(filter(None, (", ".join(names[:-1]), names[-1])))
