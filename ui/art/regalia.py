"""What each court holds. The origin is in the fist, and nothing reaches above y = -124."""

from ui.art.glyphs import pip
from ui.art.inks import BLACK, GOLD, OLD_GOLD, SKIN, STOCK, Inks
from ui.art.svg import at, beads, disc, line, mirrored, radial, shape

_STEEL, _DARK_STEEL, _LEAF = "#eef1f5", "#aab4c4", "#4f8a62"


def _staff(top: int) -> str:
    return shape(f"M-2.8 30V{top}H2.8V30Z", GOLD) + line(
        f"M0 30V{top}", OLD_GOLD, 4.4, stroke_dasharray="2 6", stroke_linecap="butt"
    )


def _blade(half: str) -> str:
    return shape(half, _DARK_STEEL) + shape(half, _STEEL, transform="scale(-1 1)")


def _sword(inks: Inks) -> str:
    guard = mirrored("guard", shape("M0-23Q12-21 19-27L21-20Q12-14 0-15", GOLD), disc(20, -24, 3.5, GOLD))
    return _staff(-16) + _blade("M0-124L8-108L6.5-20H0Z") + guard + disc(0, -19, 4, inks.robe)


def _sceptre(inks: Inks) -> str:
    lily = mirrored(
        "lily",
        shape("M0-86C3-108 21-108 19-95Q17-89 12-91Q13-99 7-95L4-84Q10-82 9-76L0-80", GOLD),
        shape("M0-123Q13-106 0-86", GOLD),
    )
    return _staff(-84) + lily + shape("M-8-88H8V-83H-8Z", inks.robe) + disc(0, -48, 5.5, inks.robe)


def _axe(inks: Inks) -> str:
    head = shape("M3-98Q14-98 19-112Q33-90 19-66Q14-82 3-82Z", _STEEL) + line("M19-103Q26-90 19-76", _DARK_STEEL, 2.2)
    return (
        _staff(-104)
        + head
        + shape("M-3-96L-17-90L-3-84Z", _DARK_STEEL)
        + _blade("M0-124L5-109L0-101Z")
        + shape("M-4-100H4V-80H-4Z", inks.robe)
    )


def _orb(inks: Inks) -> str:
    cross = at(0, -108, radial("arm", 4, shape("M0 0L-5-12H5Z", GOLD)), disc(0, 0, 2.5, STOCK))
    bands = shape("M-16-85Q0-80 16-85V-79Q0-74-16-79ZM-3-98H3V-82.5H-3Z", GOLD)
    return _staff(-68) + cross + disc(0, -82, 16, inks.robe) + bands + shape("M-8-67H8L3-58H-3Z", GOLD)


def _stem() -> str:
    leaf = "M0 0C2-12 9-19 19-21C19-10 11-3 0 0ZM0 0L12-13"
    stalk = line("M0 14V-76", BLACK, 4) + line("M0 14V-76", _LEAF, 2.2)
    return at(0, -42, shape(leaf, _LEAF)) + at(0, -26, shape(leaf, _LEAF), turn=-85) + stalk


def _rose(inks: Inks) -> str:
    sepals = at(0, 0, radial("sepal", 5, shape("M-5-14L0-25L5-14Z", _LEAF)), turn=36)
    petals = radial("petal", 5, shape("M0 0L-10-12C-13-22-3-23 0-20C3-23 13-22 10-12Z", inks.robe))
    inner = at(0, 0, radial("inner", 5, shape("M0 0L-6-7C-7-15 7-15 6-7Z", STOCK)), turn=36)
    return _stem() + at(0, -90, sepals, petals, inner, disc(0, 0, 4.5, GOLD))


def _lotus(inks: Inks) -> str:
    petal = "M0 0C-12-12-9-28 0-38C9-28 12-12 0 0Z"
    fan = ((-36, inks.trim), (36, inks.trim), (-18, GOLD), (18, GOLD), (0, inks.trim))
    return _stem() + at(0, -74, *(at(0, 0, shape(petal, ink), turn=turn) for turn, ink in fan), disc(0, 0, 4, GOLD))


def _daisy(inks: Inks) -> str:
    petals = radial("petal", 12, shape("M0-4C-7-14-4-20 0-23C4-20 7-14 0-4Z", STOCK))
    return _stem() + at(0, -90, petals, disc(0, 0, 8, GOLD), disc(0, 0, 3.5, inks.robe))


def _looking_glass(inks: Inks) -> str:
    rim = shape("M0-120C26-104 26-76 0-60C-26-76-26-104 0-120Z", GOLD)
    glass = shape("M0-112C18-100 18-80 0-68C-18-80-18-100 0-112Z", "#cfdcec") + line(
        "M-7-88L4-101M-5-81L7-95", "#fff", 2
    )
    return _staff(-62) + rim + glass + disc(0, -58, 5, inks.robe)


def _pennant(inks: Inks) -> str:
    flag = shape("M3-94H26V-44L14.5-55L3-44Z", inks.trim) + pip(14.5, -75, 17, GOLD)
    return flag + _staff(-98) + _blade("M0-124L7-106L0-96Z")


def _laurel(inks: Inks) -> str:
    leaves = (at(0, y, shape("M0 0C2-11 8-18 17-20C17-10 10-3 0 0Z", _LEAF)) for y in (-88, -70, -52, -34))
    berries = beads("M7-86V-40", inks.robe, 4.5, 18)
    return (
        mirrored("leaves", *leaves, berries)
        + shape("M0-121Q11-106 0-92Q-11-106 0-121Z", _LEAF)
        + shape("M-1.5 14V-94H1.5V14Z", GOLD)
    )


def _partisan(inks: Inks) -> str:
    tassel = shape("M-4-74H4L9-54H-9Z", inks.robe) + line("M-2-70L-4-56M2-70L4-56", GOLD, 1)
    return _staff(-76) + tassel + _blade("M0-124L8-92Q13-88 19-97Q18-78 0-77Z") + disc(0, -75, 4.5, GOLD)


def _arrow(inks: Inks) -> str:
    vanes = mirrored("vane", shape("M2-48L13-39V-17L2-26Z", inks.trim), line("M3-40L12-32.5M3-33L12-25.5", STOCK, 1.2))
    return vanes + _staff(-98) + _blade("M0-124Q5-106 14-90L0-97Z")


_HELD = {
    "Ks": _sword, "Kh": _sceptre, "Kd": _axe, "Kc": _orb,
    "Qs": _lotus, "Qh": _rose, "Qd": _looking_glass, "Qc": _daisy,
    "Js": _pennant, "Jh": _laurel, "Jd": _partisan, "Jc": _arrow,
}  # fmt: skip


def held(rank: str, suit: str, inks: Inks) -> str:
    """Draw the object that a court holds, and the hand around it."""
    cuff = (
        shape("M-9 9L10 6Q17 24 17 50H-16Q-15 26-9 9Z", inks.trim)
        + line("M-4 15L-7 45M5 14L8 47", GOLD, 1.4)
        + shape("M-10 8L11 5L13 12L-11 15Z", STOCK)
    )
    fist = shape("M-7-9H4Q12-7 11 1Q10 9 3 10H-6Q-10 8-8 5Q-12 3-9 0Q-12-3-9-4.5Q-11-8-7-9Z", SKIN)
    fingers = line("M-9-4.5H1M-9 0H1M-8 5H1", BLACK, 0.7) + shape("M8-6Q6-14-3-13Q-6-10-2-8L3-7", SKIN)
    return _HELD[rank + suit](inks) + cuff + fist + fingers
