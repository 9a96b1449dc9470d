"""The hand signals of a casino, seen from the player's seat: cards at the top, the bet below, and a gloved hand."""

from ui.art.chips import chip_face
from ui.art.glyphs import define_suit, pip, rank_glyph
from ui.art.inks import EDGE, GOLD, RED, STOCK
from ui.art.svg import at, disc, document, line, shape, tag

_WIDTH, _HEIGHT = 300, 350
_FELT, _GLOVE, _CREASE, _SLEEVE = "#136544", "#fbf7ec", "#2a2620", "#232c47"
# A right hand from above, wrist at the origin: where each finger starts, and where its tip is when it is straight.
_KNUCKLES = ((-23, -62), (-6, -66), (11, -64), (26, -57))
_TIPS = ((-27, -118), (-7, -128), (13, -121), (33, -103))
_SPREAD = ((-40, -116), (4, -128))


def _stroke(course: str, width: float) -> str:
    return line(course, _GLOVE, width, stroke_linecap="round", stroke_linejoin="round")


def _outlined(course: str, width: float) -> str:
    return line(course, _CREASE, width + 4, stroke_linecap="round", stroke_linejoin="round") + _stroke(course, width)


def _hand(straight: int) -> str:
    """Draw a hand with so many fingers out, counting from the first, and the rest curled."""
    tips = _SPREAD if straight == len(_SPREAD) else _TIPS
    fingers = []
    for number, (x, y) in enumerate(_KNUCKLES):
        tip = tips[number] if number < straight else (x, y - 13)
        fingers.append(_outlined(f"M{x} {y + 10}L{tip[0]} {tip[1]}", 15))
    thumb = "M-18-16L-42-38L-54-62" if straight == len(_KNUCKLES) else "M-18-16L-39-36L-39-58"
    back = "M-22 2L-30-28L-30.5-58Q0-68 33.500-54L32-28L22 2z"
    return "".join(
        [
            line("M30-54Q36-26 22 2", _CREASE, 8),
            _outlined(thumb, 17),
            *reversed(fingers),
            shape(back, _GLOVE),
            line("M-13-46L-10-22M2-48V-22M16-45L13-22", EDGE, 2.5, stroke_linecap="round"),
            shape("M-27 0h54v14h-54z", _GLOVE, stroke=_CREASE, stroke_width=2),
            shape("M-31 13h62l10 190h-82z", _SLEEVE, stroke=_CREASE, stroke_width=2),
            disc(20, 30, 3.5, GOLD),
        ]
    )


def _cards(ranks: str) -> str:
    def card(rank: str, colour: str) -> str:
        stock = tag("rect", width=66, height=92, rx=6, fill=STOCK, stroke=EDGE)
        return stock + at(15, 7, rank_glyph(rank, colour), scale=0.42) + pip(36, 60, 36, colour)

    return define_suit("h") + at(92, 26, card(ranks[0], RED), turn=-4) + at(138, 20, card(ranks[1], RED), turn=4)


def _bet(stacks: int) -> str:
    circle = disc(125, 178, 36, "none", stroke=GOLD, stroke_width=2.5)
    places = ((125, 178), (66, 178))[:stacks]
    return circle + "".join(at(x, y - rise, chip_face(25, 29), scale=0.5) for x, y in places for rise in (0, 5))


def _motion(course: str, **attributes: str | float) -> str:
    return line(course, GOLD, 5, stroke_linecap="round", stroke_linejoin="round", **attributes)


def _scene(ranks: str, stacks: int, *rest: str) -> str:
    return document(
        _WIDTH, _HEIGHT, tag("rect", width=_WIDTH, height=_HEIGHT, fill=_FELT), _cards(ranks), _bet(stacks), *rest
    )


def signals() -> dict[str, str]:
    """Return each move's picture."""
    ripples = (disc(206, 158, size, "none", stroke=GOLD, stroke_width=4, opacity=1.3 - size / 45) for size in (19, 31))
    wave = _motion("M70 150Q160 100 262 146M86 128L70 150L97 152M247 124L262 146L235 149")
    drawn = _motion("M24 232H150", stroke_dasharray="2 12") + _motion("M40 218L24 232L40 246")
    return {
        "hit": _scene("84", 1, *ripples, at(240, 284, _hand(1), scale=1.1)),
        "stand": _scene("K9", 1, at(190, 290, _hand(4), scale=1.15, turn=-8), wave),
        "double": _scene("65", 2, at(235, 284, _hand(1), scale=1.1, turn=6)),
        "split": _scene("88", 2, at(235, 284, _hand(2), scale=1.1, turn=6)),
        "surrender": _scene("K6", 1, drawn, at(262, 322, _hand(1), scale=1.05, turn=-32)),
    }
