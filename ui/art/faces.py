"""Lays out a card's face: the index, and the pips, ace or court beside it."""

from ui.art.aces import ace
from ui.art.courts import COURT_RANKS, bust, court
from ui.art.glyphs import define_suit, pip, rank_glyph
from ui.art.inks import Inks
from ui.art.svg import CENTRE_X, CENTRE_Y, at, both_ways, card, group

Place = tuple[int, int]  # from the centre of the card


def _pairs(*rows: int) -> list[Place]:
    return [(x, y) for y in rows for x in (-33, 33)]


def _singles(*rows: int) -> list[Place]:
    return [(0, y) for y in rows]


_LAYOUTS = {
    "2": _singles(-102, 102),
    "3": _singles(-102, 0, 102),
    "4": _pairs(-106, 106),
    "5": _pairs(-106, 106) + _singles(0),
    "6": _pairs(-106, 0, 106),
    "7": _pairs(-106, 0, 106) + _singles(-53),
    "8": _pairs(-106, 0, 106) + _singles(-53, 53),
    "9": _pairs(-120, -40, 40, 120) + _singles(0),
    "T": _pairs(-120, -40, 40, 120) + _singles(-80, 80),
}
_PIP_HEIGHTS = {"2": 72, "3": 72, "9": 46, "T": 44}


def _pips(rank: str, colour: str) -> str:
    height = _PIP_HEIGHTS.get(rank, 51)
    return group(
        *(pip(CENTRE_X + x, CENTRE_Y + y, height, colour, inverted=y > 0) for x, y in _LAYOUTS[rank]), id="pips"
    )


def classic(rank: str, suit: str, inks: Inks) -> str:
    """Draw a classic face. Its index ends before x = 67, within the strip that a fanned card shows."""
    if rank == "A":
        middle = ace(suit, inks.pip)
    elif rank in COURT_RANKS:
        middle = court(rank, suit, inks)
    else:
        middle = _pips(rank, inks.pip)
    index = both_ways("index", at(33, 17, rank_glyph(rank, inks.pip), scale=0.9), pip(33, 97, 39, inks.pip))
    return card(define_suit(suit), middle, index)


def jumbo(rank: str, suit: str, inks: Inks) -> str:
    """Draw a jumbo face: one large picture, and one index that is tall but still ends before x = 67."""
    picture = bust(rank, suit, inks) if rank in COURT_RANKS else pip(152, 246, 156, inks.pip)
    stretch = 1.02 if rank == "T" else 1.17
    glyph = group(rank_glyph(rank, inks.pip), transform=f"translate(37 17)scale({stretch} 1.5)")
    return card(define_suit(suit), picture, group(glyph, pip(37, 147, 58, inks.pip), id="index"))
