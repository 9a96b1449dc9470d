"""The four backs, and the icon that shares their emblem."""

from collections.abc import Callable
from math import tau

from ui.art.glyphs import SUIT_OUTLINES
from ui.art.inks import GOLD, STOCK
from ui.art.svg import (
    CENTRE_X,
    CENTRE_Y,
    at,
    beads,
    card,
    clipped,
    disc,
    document,
    group,
    line,
    mirrored,
    radial,
    ring,
    shape,
    tag,
    tile,
)

# Backs are drawn about the centre of the card.
_FIELD = "M-88-150H88A12 12 0 0 0 100-138V138A12 12 0 0 0 88 150H-88A12 12 0 0 0-100 138V-138A12 12 0 0 0-88-150Z"
_STAR = "M0-10Q1.5-1.5 10 0Q1.5 1.5 0 10Q-1.5 1.5-10 0Q-1.5-1.5 0-10Z"


def _back(ground: str, field: str, emblem: str) -> str:
    panel = tag("rect", x=-113, y=-163, width=226, height=326, rx=8, fill=ground)
    rule = tag("rect", x=-106.5, y=-156.5, width=213, height=313, rx=4, fill="none", stroke=GOLD, stroke_width=1.8)
    studs = (at(x, y, shape(_STAR, GOLD), scale=0.5) for x in (-98.5, 98.5) for y in (-148.5, 148.5))
    return card(
        at(CENTRE_X, CENTRE_Y, panel, rule, clipped("field", _FIELD, field), line(_FIELD, GOLD, 0.9), *studs, emblem)
    )


def _spades(count: int, reach: float, height: float) -> str:
    return radial("spade", count, at(0, -reach, shape(SUIT_OUTLINES["s"], GOLD), scale=height / 100))


def _medallion(radius: float, ground: str) -> str:
    rim = disc(0, 0, radius, ground, stroke=GOLD, stroke_width=2.2) + line(ring(radius - 10), GOLD, 0.9)
    return rim + beads(ring(radius - 5.5), GOLD, 2.6, tau * (radius - 5.5) / 44)


def crimson() -> str:
    """Draw a trellis of stars around four spades."""
    ground = "#951628"
    stars = (at(x, y, shape(_STAR, GOLD), scale=0.36) for x, y in ((10, 0), (10, 30), (0, 15), (20, 15)))
    trellis = tile(
        "trellis",
        20,
        30,
        shape("M0 0L10 15L0 30L-10 15ZM20 0L30 15L20 30L10 15Z", "#760e1e"),
        line("M0 0L20 30M20 0L0 30", GOLD, 0.6),
        *stars,
    )
    cartouche = "M0-104C14-76 72-58 72 0C72 58 14 76 0 104C-14 76-72 58-72 0C-72-58-14-76 0-104Z"
    emblem = (
        shape(cartouche, "#650b19", stroke=GOLD, stroke_width=2.2)
        + at(0, 0, line(cartouche, GOLD, 0.9), scale=0.91)
        + radial("tip", 2, at(0, -68, shape(_STAR, GOLD)))
        + _medallion(53, ground)
        + _spades(4, 22, 31)
        + disc(0, 0, 3, GOLD)
    )
    return _back(ground, trellis + shape(_FIELD, "url(#trellis)"), emblem)


def navy() -> str:
    """Draw an engine-turned rosette, as on a banknote, around a compass star."""
    ground = "#16295c"
    loop = tag("ellipse", cy=-98, rx=46, ry=84, fill="none", stroke="#7f9bd8", stroke_width=0.55)
    petal = tag("ellipse", rx=25, ry=84, fill="none", stroke=GOLD, stroke_width=0.7)
    rosette = disc(0, 0, 88, ground, stroke=GOLD, stroke_width=1.4) + radial("petal", 36, petal)
    point = shape("M0-35L7-7L0 0Z", GOLD) + shape("M0-35L-7-7L0 0Z", STOCK)
    star = at(0, 0, radial("lesser", 4, point), scale=0.72, turn=45) + radial("point", 4, point)
    return _back(ground, radial("loop", 60, loop), rosette + _medallion(48, ground) + star)


def emerald() -> str:
    """Draw art deco fans. The ground is much darker than felt, and the gold much lighter."""
    ground = "#02241f"
    ribs = "M0 25V-17M0 25Q-1 0-10-14M0 25Q1 0 10-14M0 25Q-3 5-17-6M0 25Q3 5 17-6"
    fan = shape("M-25 0A25 25 0 0 1 25 0A25 25 0 0 0 0 25A25 25 0 0 0-25 0Z", "#053d33", stroke=GOLD, stroke_width=1.3)
    fans = (at(x, y, fan, line(ribs, GOLD, 0.6)) for x, y in ((0, 0), (50, 0), (25, 25), (0, 50), (50, 50)))
    field = tile("fans", 50, 50, *fans) + radial("half", 2, shape("M-100-150H100V0H-100Z", "url(#fans)"))
    belt = shape("M-100-10H100V10H-100Z", ground, stroke=GOLD, stroke_width=1.3) + beads("M-92 0H93", GOLD, 3.5, 8)
    petal = shape("M0-8C9-17 7-28 0-38C-7-28-9-17 0-8Z", GOLD) + at(0, 0, disc(0, -33, 1.8, STOCK), turn=22.5)
    return _back(ground, field, belt + _medallion(52, ground) + radial("petal", 8, petal) + disc(0, 0, 4.5, STOCK))


def onyx() -> str:
    """Draw a sunburst behind a stepped lozenge."""
    ground = "#131318"
    ray = shape("M0 0L-8-190H8Z", "#2b2922") + line("M-8-190L0 0L8-190", GOLD, 0.6)
    lozenge = "M0-122L80 0L0 122L-80 0Z"
    emblem = group(
        shape(lozenge, ground, stroke=GOLD, stroke_width=2.4),
        at(0, 0, line(lozenge, GOLD, 0.9), scale=0.91),
        at(0, 0, line(lozenge, GOLD, 6), scale=0.79),
        _spades(2, 36, 46),
        mirrored("side", at(34, 0, shape(_STAR, GOLD))),
        disc(0, 0, 3.5, GOLD),
    )
    return _back(ground, radial("ray", 36, ray), emblem)


BACKS: dict[str, Callable[[], str]] = {"crimson": crimson, "navy": navy, "emerald": emerald, "onyx": onyx}


def icon() -> str:
    """Draw the site's icon: one card face up on another, on felt."""
    felt = tag("rect", width=64, height=64, rx=14, fill="#0f5a3c")
    hole = tag("rect", x=-17, y=-23, width=34, height=46, rx=5, fill=GOLD)
    upcard = tag("rect", x=-18, y=-25, width=36, height=50, rx=5, fill=STOCK, stroke="#0f5a3c", stroke_width=1.5)
    spade = at(0, 0, shape(SUIT_OUTLINES["s"], "#131318"), scale=0.32)
    return document(64, 64, felt, at(26, 32, hole, turn=-13), at(37, 32, upcard, spade, turn=8))
