"""The aces: one large pip, and for the ace of spades the deck's ornament."""

from ui.art.glyphs import SUIT_OUTLINES, pip
from ui.art.inks import GOLD, OLD_GOLD
from ui.art.svg import CENTRE_X, CENTRE_Y, at, beads, disc, line, mirrored, radial, ring, shape

_FLOURISH = "M0-101C3-116 12-122 20-119C29-115 25-104 18-105C12-106 13-113 18-113M0-101V-128"


def ace(suit: str, colour: str) -> str:
    if suit == "s":
        return at(CENTRE_X, CENTRE_Y, _sunburst(), _engraved_spade(colour))
    halo = line(ring(68), OLD_GOLD, 1.2) + beads(ring(74), OLD_GOLD, 2.4, 7.749)
    return at(CENTRE_X, CENTRE_Y, halo, pip(0, {"h": 6, "d": 0, "c": -4}[suit], 98, colour))


def _sunburst() -> str:
    rays = radial(
        "ray", 36, shape("M0-94L1.6-74L0-40L-1.6-74Z", GOLD), at(0, 0, line("M0-84V-40", OLD_GOLD, 0.6), turn=5)
    )
    finial = mirrored(
        "flourish", line(_FLOURISH, OLD_GOLD, 1.6), disc(18, -112, 1.8, OLD_GOLD), disc(33, -111, 1.6, OLD_GOLD)
    )
    return rays + radial("finial", 2, finial, disc(0, -131, 3, OLD_GOLD))


def _engraved_spade(colour: str) -> str:
    outline = SUIT_OUTLINES["s"]
    body = shape(outline, colour)
    inlay = line("M0-41C10-25 39-11 39 11C39 22 31 29 22 29C13 29 5 24 0 11", GOLD, 0.9)
    scroll = line("M0 11C3-2 12-8 21-5C34 0 34 21 22 22C13 22 11 11 18 8C23 6 26 13 21 15", GOLD, 1.3)
    leaves = shape("M1 1C2-9 7-15 15-16C13-9 6-7 1 1ZM0 0C4-10 4-20 0-29Z", GOLD)
    foot = shape("M0 33L3.5 42L0 47Z", GOLD) + disc(21, 15, 1.7, GOLD)
    return at(0, -6, body, mirrored("inlay", inlay, scroll, leaves, foot), scale=1.55)
