"""What the courts wear, from the shoulders down, about the same origin as their heads."""

from ui.art.glyphs import pip
from ui.art.inks import BLACK, GOLD, OLD_GOLD, STOCK, Inks
from ui.art.svg import beads, disc, line, mirrored, patch, shape, tile

_SHOULDER = "M0 30L22 32C36 42 60 44 74 54Q90 64 90 84V125H0"


def _brocade(suit: str, inks: Inks) -> str:
    """Define a suit's own weave, for shapes to be filled with as `url(#brocade)`."""
    weave = {
        "s": line("M0 9L6 3L12 9", GOLD, 1.3),
        "h": line("M0 0A6 6 0 0 0 12 0M-6 6A6 6 0 0 0 6 6A6 6 0 0 0 18 6", GOLD, 0.9),
        "d": line("M0 6L6 0L12 6L6 12Z", GOLD, 0.7) + patch("M4 6L6 4L8 6L6 8Z", GOLD),
        "c": patch("M3 0L4 2L6 3L4 4L3 6L2 4L0 3L2 2ZM9 7.5L10.5 9L9 10.5L7.5 9Z", GOLD),
    }[suit]
    return tile("brocade", 12, 12, patch("M-1-1H13V13H-1Z", inks.robe), weave)


def _braid(course: str, ground: str, studs: str, width: float) -> str:
    return (
        line(course, BLACK, width + 2) + line(course, ground, width) + beads(course, studs, width * 0.42, width * 0.85)
    )


def mantle(suit: str, inks: Inks) -> str:
    """Draw a king's mantle: ermine over brocade, and a chain of office."""
    tunic = shape("M-1 34H26L20 125H-1", inks.robe)
    ermine = shape("M20 30C32 38 46 40 56 44C58 70 40 92 36 125H17C18 92 30 66 20 30Z", STOCK)
    tails = "".join(
        f"M{x} {y}q3.5 6 0 8q-3.5-2 0-8"
        for x, y in ((33, 43), (47, 49), (36, 60), (43, 70), (30, 78), (34, 92), (26, 106))
    )
    hem = _braid("M60 49C61 72 45 94 40 125", GOLD, inks.trim, 7)
    chain = beads("M22 50Q15 63 0 65", GOLD, 4, 5)
    half = mirrored("robe", shape(_SHOULDER, "url(#brocade)"), tunic, chain, hem, ermine, patch(tails, BLACK))
    return _brocade(suit, inks) + half + disc(0, 70, 9.5, GOLD) + pip(0, 70, 12, inks.pip)


def gown(suit: str, inks: Inks) -> str:
    """Draw a queen's gown: puffed sleeves and a laced bodice."""
    sleeve = shape(_SHOULDER, inks.robe) + line("M54 53Q66 72 60 125M66 56Q78 72 71 125M77 63Q86 76 82 125", GOLD, 2)
    bodice = shape("M0 40H44Q54 72 40 125H0", "url(#brocade)")
    seam = _braid("M43 46Q55 72 42 125", STOCK, inks.trim, 7)
    stomacher = shape("M-1 60H20L8 125H-1", GOLD) + line(
        "M0 80L16 73M0 88L15 81M0 96L13 89M0 104L12 97M0 112L10 105", inks.trim, 1.4
    )
    neckline = patch("M-26 40H26Q23 66 0 68Q-23 66-26 40Z", STOCK) + _braid(
        "M28 42Q25 69 0 70Q-25 69-28 42", inks.trim, STOCK, 8
    )
    return _brocade(suit, inks) + mirrored("robe", sleeve, bodice, stomacher, seam) + neckline


def doublet(suit: str, inks: Inks) -> str:
    """Draw a jack's doublet: plates on the shoulders, and a tabard that bears the suit."""
    sleeve = shape(_SHOULDER, inks.trim) + line("M60 70V125M70 70V125M80 70V125", STOCK, 2.4)
    plates = (
        shape("M46 60L86 66Q91 74 91 83Q66 88 48 76Z", GOLD)
        + shape("M44 41C66 42 84 52 88 71Q62 78 46 64Z", GOLD)
        + beads("M54 63Q66 70 82 67", inks.trim, 2.8, 7)
        + line("M54 48Q71 50 78 59", OLD_GOLD, 1.2)
    )
    tabard = shape("M0 32H20Q32 40 48 42Q55 80 46 125H0", "url(#brocade)")
    placket = shape("M-2 40H19V125H-2", STOCK) + _braid("M21 44V125", inks.trim, GOLD, 7)
    return _brocade(suit, inks) + mirrored("robe", sleeve, plates, tabard, placket) + pip(0, 66, 21, inks.pip)
