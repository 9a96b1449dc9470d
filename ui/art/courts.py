"""Puts a court's head, robe and regalia together in a frame."""

from ui.art import heads, robes
from ui.art.inks import BLACK, CREAM, GOLD, OLD_GOLD, STOCK, Inks
from ui.art.regalia import held
from ui.art.svg import (
    CENTRE_X,
    CENTRE_Y,
    at,
    beads,
    both_ways,
    clipped,
    disc,
    flipped,
    group,
    line,
    radial,
    ring,
    shape,
)

COURT_RANKS = "JQK"

_FIGURES = {"J": (heads.jack, robes.doublet), "Q": (heads.queen, robes.gown), "K": (heads.king, robes.mantle)}
_LOOKING_RIGHT = {"Ks", "Kd", "Qs", "Qc", "Js", "Jc"}
_TINT = "#f2e4bf"

# The frame steps around both indices. The two figures meet under a sash that slopes at 12 degrees.
_FRAME = (
    "M76 14H228Q236 14 236 22V212Q236 220 228 220H212Q182 220 182 250V328Q182 336 174 336"
    "H22Q14 336 14 328V138Q14 130 22 130H38Q68 130 68 100V22Q68 14 76 14Z"
)
_ABOVE_SASH = "M0 0H250V201.6L0 148.4Z"
_ARCH = "M76 328V94A80 80 0 0 1 236 94V328Q236 336 228 336H84Q76 336 76 328Z"


def _inked(*children: str) -> str:
    return group(*children, stroke=BLACK, stroke_width=1.1, stroke_linejoin="round", stroke_linecap="round")


def _backdrop(rank: str) -> str:
    """Draw rays for a king, a halo for a queen or stripes for a jack."""
    if rank == "K":
        return radial("ray", 20, shape("M0 0L-13-170H13Z", _TINT))
    if rank == "Q":
        return disc(0, -6, 56, _TINT) + "".join(
            at(0, -6, line(ring(radius), _TINT, 3)) for radius in range(63, 170, 11)
        )
    return line("M-114 0H120", _TINT, 260, stroke_dasharray="4 8")


def _figure(rank: str, suit: str, inks: Inks) -> str:
    head, robe = _FIGURES[rank]
    drawn = head(suit, inks)
    return _inked(robe(suit, inks), at(0, 0, flipped(drawn) if rank + suit in _LOOKING_RIGHT else drawn, scale=1.1))


def _sash(inks: Inks) -> str:
    band = (
        shape("M-120-7H120V7H-120Z", GOLD)
        + line("M-120 0H120", inks.trim, 7, stroke_linecap="butt")
        + beads("M-112 0H113", STOCK, 2.8, 8)
    )
    clasp = disc(0, 0, 11, GOLD) + beads(ring(7.64), inks.robe, 2, 4) + disc(0, 0, 4.2, inks.robe)
    return at(CENTRE_X, CENTRE_Y, _inked(band, clasp), turn=12)


def court(rank: str, suit: str, inks: Inks) -> str:
    """Draw a court card's double-headed figure in its frame."""
    half = at(CENTRE_X, 81, _backdrop(rank), _figure(rank, suit, inks), at(77, 65, _inked(held(rank, suit, inks))))
    picture = both_ways("half", clipped("upper", _ABOVE_SASH, half)) + _sash(inks)
    return shape(_FRAME, CREAM) + clipped("frame", _FRAME, picture) + line(_FRAME, OLD_GOLD, 1.6)


def bust(rank: str, suit: str, inks: Inks) -> str:
    """Draw one head and shoulders in an arch, to the right of a jumbo index."""
    portrait = at(156, 148, _backdrop(rank), _figure(rank, suit, inks), scale=1.56)
    return shape(_ARCH, CREAM) + clipped("arch", _ARCH, portrait) + line(_ARCH, OLD_GOLD, 2)
