"""The court cards."""

from ui.art.glyphs import pip
from ui.art.inks import GOLD, Inks
from ui.art.svg import at, both_ways, shape

COURT_RANKS = "JQK"
_CROWN = "M-36 0L-44-50L-20-28L0-60L20-28L44-50L36 0Z"


def court(rank: str, suit: str, inks: Inks) -> str:
    return both_ways("half", at(125, 100, shape(_CROWN, GOLD)), pip(125, 136, 56, inks.pip))


def bust(rank: str, suit: str, inks: Inks) -> str:
    return at(156, 170, shape(_CROWN, GOLD)) + pip(156, 250, 130, inks.pip)
