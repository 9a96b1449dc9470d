"""Casino chips: from above, as they lie in a player's rack, and from a seat, as they stack on the felt."""

from ui.art.svg import at, disc, document, group, line, ring, shape

# Each chip's clay, the shade of its edge, and its inserts.
CLAYS = {
    1: ("#eeeae0", "#b9b4a6", "#3d6fb5"),
    5: ("#c62836", "#8a1a25", "#fbf7ec"),
    25: ("#22a65c", "#146b3a", "#fbf7ec"),
    100: ("#2b2d33", "#141518", "#fbf7ec"),
    500: ("#7a47bf", "#4d2b7a", "#fbf7ec"),
    1_000: ("#e3aa1a", "#9c730e", "#fbf7ec"),
    5_000: ("#d8641f", "#924315", "#fbf7ec"),
    25_000: ("#1f86c7", "#155a85", "#fbf7ec"),
    100_000: ("#cf4f93", "#8c3563", "#fbf7ec"),
    500_000: ("#0f7f7d", "#0a5554", "#fbf7ec"),
}
_INLAY, _OUTLINE = "#fbf7ec", "#00000066"


def from_above(dollars: int) -> str:
    return document(100, 100, at(50, 50, chip_face(dollars, inlay=29)))


def from_a_seat(dollars: int) -> str:
    _, edge, insert = CLAYS[dollars]
    wall = shape("M1 29v13a49 28 0 0 0 98 0v-13z", edge, stroke=_OUTLINE, stroke_width=1.5)
    inserts = "M4.5 41.5l6 5.5v11l-6-5.5zM41 57.5h18v11h-18zM95.5 41.5l-6 5.5v11l6-5.5z"
    face = group(chip_face(dollars, inlay=18), transform="translate(50 29)scale(1 0.571)")
    return document(100, 72, wall, shape(inserts, insert), face)


def token() -> str:
    """Return a free-bet token as it lies on the felt: a gold coin with a star."""
    wall = shape("M1 29v13a49 28 0 0 0 98 0v-13z", "#a87b1c", stroke=_OUTLINE, stroke_width=1.5)
    star = shape("M0-33l9 21l23 2l-18 15l6 23l-20-12l-20 12l6-23l-18-15l23-2z", "#6b4a08")
    face = disc(0, 0, 49, "#f5d371", stroke=_OUTLINE, stroke_width=1.5) + line(ring(41), "#a87b1c", 3) + star
    return document(100, 72, wall, group(face, transform="translate(50 29)scale(1 0.571)"))


def chip_face(dollars: int, inlay: float) -> str:
    clay, edge, insert = CLAYS[dollars]
    inserts = line(ring(43), insert, 11, pathLength=60, stroke_dasharray="3 7", stroke_dashoffset=1.5)
    rim = disc(0, 0, 49, clay, stroke=_OUTLINE, stroke_width=1.5)
    return rim + inserts + disc(0, 0, inlay, _INLAY, stroke=edge, stroke_width=2.5)
