"""The heads of the courts. Each looks left, with the origin between its eyes and its hat ending at y = -55."""

from ui.art.inks import BLACK, BLUSH, GOLD, OLD_GOLD, RED, SKIN, STOCK, Inks
from ui.art.svg import at, beads, disc, flipped, group, line, mirrored, patch, shape, tag, use

_SILVER, _FLAXEN, _AUBURN, _CHESTNUT = "#e6e6ea", "#f0d08a", "#c9783c", "#96603c"


def _tress(name: str, course: str, colour: str, width: float = 12) -> str:
    """Draw three parallel strands of hair, by overprinting ever narrower strokes."""
    strokes = ((BLACK, width + 2), (colour, width), (BLACK, width / 3 + 0.6), (colour, width / 3 - 0.6))
    prints = (use(name, stroke=ink, stroke_width=breadth) for ink, breadth in strokes)
    return tag("defs", shape(course, "none", id=name)) + "".join(prints)


def _curl(x: float, y: float, colour: str) -> str:
    return at(x, y, disc(0, 0, 7.5, colour), line("M-6-3C-5 6 4 5 4 0C4-4-2-4-1.5 0Q-1 1.5 .5 .5", BLACK, 0.8))


def _eye(x: float, width: float) -> str:
    white = shape("M-6 .5Q0-4.5 6 .5Q0 4.2-6 .5Z", "#fff", stroke_width=0.6)
    iris = disc(-0.8, -0.1, 2.3, "#22304f", stroke="none")
    lid = line("M-6 .5Q0-4.8 6.8 .5", BLACK, 1.4) + line("M-4.5-3Q0-5.6 5-2.6", BLACK, 0.4)
    return group(white, iris, lid, transform=f"translate({x} -1)scale({width} 1)")


def _face(*, slender: bool = False) -> str:
    """Draw a face in three-quarter view."""
    jaw = "C-17 20-9 30-3 30C4 30 19 20 20 3" if slender else "C-18 23-11 31-3 31C8 31 20 22 21 4"
    skin = shape(f"M-19-22C-22-8-21 2-19 10{jaw}V-22Z", SKIN)
    colour = patch("M-5-5C-4 0-6 6-8 12L-1 13C-3 6-1 0 0-6Z", "#f8d9c1") + disc(
        10, 10, 5, BLUSH, stroke="none", opacity=0.6
    )
    nose = line("M-6-6C-4-2-6 5-8.5 11Q-6 14-1.5 12.3", BLACK, 0.9)
    brows = line("M-18-7Q-11-11.5-6-6M1-7Q8-12 15-6.5", BLACK, 1.1 if slender else 1.8)
    lips = patch("M-9.5 18.6Q-6 16.8-4 18.2Q-2 16.8 3.4 18.2Q-3.5 26.5-9.5 18.6Z", RED if slender else "#d9776c")
    mouth = line("M-10 18.3Q-4 22.4 4.2 17.8", BLACK, 0.6)
    return skin + colour + nose + brows + _eye(-12.5, 0.82) + _eye(7, 1) + lips + mouth


def _profile() -> str:
    outline = (
        "M-17-22C-19-14-20-9-18.5-3L-25.5 10Q-25 13-19.5 13.5L-20.5 18L-18.5 20L-19.5 22.5"
        "C-16 25-20 31-13 31.5C-2 31 14 24 20 8V-22Z"
    )
    lips = patch("M-20 17.5L-12 19.8L-19.3 23L-18.3 20Z", "#d9776c")
    features = line("M-18.5 20L-11.5 19.5M-20 11Q-16 12-16.5 8.5", BLACK, 0.8) + line("M-16-7Q-9-11.5-1-7", BLACK, 1.7)
    return shape(outline, SKIN) + disc(-2, 11, 5.5, BLUSH, stroke="none", opacity=0.6) + lips + features + _eye(-9, 0.9)


# Half of each crown's points, then the places of the pearls that tip them.
_KINGS_CROWNS = {
    "s": ("M0-24H24L34-51L20-37L16-52L7-37L0-54", "M34-51h0M16-52h0M0-54h0"),
    "h": ("M0-24H24Q27-38 35-48Q20-34 17-50Q6-32 0-53", "M35-49h0M17-51h0M0-54h0"),
    "d": ("M0-24H24L33-50L25-48L20-37L14-38L15-52L9-50L6-39H4L6-48L0-57", ""),
    "c": ("M0-24H24L33-46Q11-25 3-45L7-49L0-56", "M33-48h0M17-40h0"),
}
_BEARDS = {
    "s": "C21 30 8 44-4 54C-13 44-21 30-20 8",
    "h": "C24 28 16 44 6 50Q-1 47-4 41Q-7 47-13 50C-21 40-22 26-20 8",
    "d": "C23 22 17 36 13 47Q-3 52-16 47C-19 34-22 22-20 8",
    "c": "C26 32 12 49-4 49C-18 49-24 30-20 8",
}


def _pearls(places: str, size: float) -> str:
    return line(places, BLACK, size + 2) + line(places, STOCK, size) if places else ""


def king(suit: str, inks: Inks) -> str:
    hair = {"s": _SILVER, "h": _FLAXEN, "d": _AUBURN, "c": _SILVER}[suit]
    locks = mirrored("locks", _tress("lock", "M20-18C29-6 22 10 29 23", hair, 13), _curl(32, 22, hair))
    beard = shape(f"M-20 8Q-15 17-4 15Q12 19 21 3{_BEARDS[suit]}Z", hair)
    combing = line(
        "M-15 26Q-14 35-11 41M-9 28Q-9 34-7 39M-4 29V40M2 28Q2 34 0 40M8 27Q8 35 4 42M15 23Q14 32 10 39", BLACK, 0.6
    )
    mouth = shape("M-10 20Q-4 29 3 20Z", "#d9776c", stroke_width=0.7)
    moustache = at(-4, 14, mirrored("tache", shape("M0 1C5-3 9 7 17 3C14 12 4 9 0 5Z", hair, stroke_width=0.9)))
    points, tips = _KINGS_CROWNS[suit]
    cap = shape("M-24-26C-30-56 30-56 24-26Z", inks.robe)
    crown = mirrored("crown", shape(points, GOLD), line("M12-26L14-33M22-27L25-36", OLD_GOLD, 1), _pearls(tips, 3.6))
    band = shape("M-25-26Q0-30 25-26L24-15Q0-19-24-15Z", GOLD) + beads("M-18-21.2Q0-24 19-21.1", inks.robe, 4.4, 9)
    jewel = tag("ellipse", cy=-35, rx=2.8, ry=4, fill=inks.robe, stroke_width=0.6)
    return locks + _face() + beard + combing + mouth + moustache + cap + crown + band + jewel


_TIARAS = {
    "s": ("M0-22L20-18L27-38L16-31L13-44L6-33L0-50", "M27-39h0M13-45h0M0-51h0"),
    "h": ("M0-22L20-18Q31-28 26-38Q18-37 15-31Q18-40 13-45Q8-42 6-35Q8-45 0-52", "M26-39h0M13-46h0M0-53h0"),
    "d": ("M0-22L20-18L27-32Q14-34 0-50", "M27-35h0M20-37h0M13-41h0M7-46h0M0-53h0"),
    "c": ("M0-22L20-18L27-40Q13-22 0-48", "M27-41h0M13-38h0M0-50h0"),
}


def queen(suit: str, inks: Inks) -> str:
    hair = {"s": _CHESTNUT, "h": _FLAXEN, "d": _AUBURN, "c": _FLAXEN}[suit]
    veil = mirrored(
        "veil",
        shape("M0-36C34-38 37-6 39 14Q41 32 49 45L24 40L0 30", inks.robe),
        beads("M28-19Q35-4 35 14Q37 31 42 40", GOLD, 2, 5),
    )
    neck = shape("M-9 20Q-7 38-20 42Q-16 58 0 61Q16 58 20 42Q9 38 11 18Z", SKIN) + patch(
        "M-8 28L10 22V29Q0 36-8 33Z", BLUSH
    )
    necklace = beads("M-10 38Q0 52 12 37", OLD_GOLD, 3, 3.9) + patch("M0 46C7 57-7 57 0 46Z", inks.robe)
    locks = mirrored("locks", _tress("lock", "M20-14C32 2 17 14 24 27S31 42 26 50", hair, 11), _curl(25, 51, hair))
    fringe = shape("M-4-21C-8-12-16-11-22-2C-31-26-12-32 0-32C14-32 32-24 24 3C17-10 4-10-4-21Z", hair)
    combing = line("M0-22C8-14 18-15 24-5M-8-22C-12-16-19-16-23-9", BLACK, 0.6)
    points, tips = _TIARAS[suit]
    tiara = mirrored("tiara", shape(points, GOLD), line("M0-27Q12-27 22-23", BLACK, 0.7), _pearls(tips, 3.4))
    jewel = disc(0, -33.5, 3, inks.robe, stroke_width=0.6)
    return veil + neck + necklace + locks + _face(slender=True) + fringe + combing + tiara + jewel


def jack(suit: str, inks: Inks) -> str:
    """Draw a jack's head. Those of spades and hearts are one-eyed, as tradition has it."""
    hair = {"s": _FLAXEN, "h": _CHESTNUT, "d": _FLAXEN, "c": _AUBURN}[suit]
    neck = shape("M-9 20V38H13V14Z", BLUSH)
    collar = shape("M-14 31Q0 37 17 28L22 41Q0 51-19 42Z", STOCK) + line(
        "M-9 34L-11 44M-3 35L-4 46M4 34L5 45M11 32L14 43", BLACK, 0.6
    )
    bob = _tress("lock", "M21-18C29-6 24 6 28 17", hair) + _curl(30, 18, hair)
    if suit in "sh":
        head = _profile() + bob + _tress("front", "M10-18C16-6 12 6 16 17", hair) + _curl(17, 19, hair)
    else:
        head = (
            flipped(
                at(
                    -3,
                    0,
                    use("lock", stroke=BLACK, stroke_width=14),
                    use("lock", stroke=hair, stroke_width=12),
                    _curl(30, 18, hair),
                )
            )
            + _face()
            + bob
        )
    plume = shape(
        "M8-30C8-52 30-60 48-49C41-49 40-47 44-42C36-44 34-41 37-36C26-39 22-30 8-30Z", STOCK if suit in "sh" else GOLD
    )
    quill = line("M10-29C15-45 28-52 41-51M20-43L31-42M26-48L36-47", BLACK, 0.7)
    cap = shape("M-22-22C-44-26-38-44-10-44C18-45 42-34 27-18Z", inks.robe)
    slashes = line("M-17-26Q-27-31-25-37M-8-28Q-14-34-11-40M1-28Q0-35 3-39", GOLD, 1.6)
    brim = shape("M-24-25Q2-30 29-21L28-11Q2-19-23-15Z", inks.trim) + beads("M-19-20.5Q2-24 26-16.5", GOLD, 2.6, 6)
    brooch = disc(12, -27, 5, GOLD) + disc(12, -27, 2, inks.robe, stroke="none")
    return neck + collar + head + cap + slashes + plume + quill + brim + brooch
