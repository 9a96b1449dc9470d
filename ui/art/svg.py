"""The few SVG elements that the deck is made of, as strings."""

from ui.art.inks import EDGE, STOCK

WIDTH, HEIGHT = 250, 350
CENTRE_X, CENTRE_Y = WIDTH // 2, HEIGHT // 2


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """Return an SVG element, with its numbers rounded to three places.

    >>> tag("g", tag("circle", r=1 / 3), stroke_width=2.0)
    '<g stroke-width="2"><circle r="0.333"/></g>'
    """
    written = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else format(round(value, 3), "g")}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def group(*children: str, **attributes: str | float) -> str:
    return tag("g", *children, **attributes)


def shape(outline: str, fill: str, **attributes: str | float) -> str:
    """Return a filled path, which is outlined if its group has a stroke."""
    return tag("path", d=outline, fill=fill, **attributes)


def patch(outline: str, fill: str) -> str:
    """Return a filled path that is never outlined."""
    return shape(outline, fill, stroke="none")


def line(course: str, colour: str, width: float, **attributes: str | float) -> str:
    return shape(course, "none", stroke=colour, stroke_width=width, **attributes)


def beads(course: str, colour: str, size: float, pitch: float) -> str:
    """Return dots along a path, `pitch` apart."""
    return line(course, colour, size, stroke_dasharray=f"0 {pitch:.3f}", stroke_linecap="round")


def disc(x: float, y: float, radius: float, fill: str, **attributes: str | float) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def ring(radius: float) -> str:
    """Return the path of a circle about the origin."""
    return f"M0 {-radius:g}a{radius:g} {radius:g} 0 0 1 0 {2 * radius:g}a{radius:g} {radius:g} 0 0 1 0 {-2 * radius:g}"


def use(name: str, **attributes: str | float) -> str:
    return tag("use", href=f"#{name}", **attributes)


def at(x: float, y: float, *children: str, scale: float = 1, turn: float = 0) -> str:
    """Move a drawing's origin to (x, y), turned clockwise by `turn` degrees."""
    moves = f"translate({x:g} {y:g})" + (f"rotate({turn:g})" if turn else "")
    return group(*children, transform=moves + (f"scale({scale:g})" if scale != 1 else ""))


def flipped(*children: str) -> str:
    return group(*children, transform="scale(-1 1)")


def mirrored(name: str, *children: str) -> str:
    """Return a drawing and its reflection in the line x = 0."""
    return group(*children, id=name) + use(name, transform="scale(-1 1)")


def both_ways(name: str, *children: str) -> str:
    """Return a drawing and its copy for whoever holds the card upside down."""
    return group(*children, id=name) + use(name, transform=f"rotate(180 {CENTRE_X} {CENTRE_Y})")


def radial(name: str, count: int, *children: str) -> str:
    """Return a drawing repeated evenly about the origin."""
    copies = (use(name, transform=f"rotate({360 * step / count:g})") for step in range(1, count))
    return group(*children, id=name) + "".join(copies)


def clipped(name: str, outline: str, *children: str) -> str:
    return tag("clipPath", tag("path", d=outline), id=name) + group(*children, clip_path=f"url(#{name})")


def tile(name: str, width: float, height: float, *children: str) -> str:
    """Define a repeating pattern, for shapes to be filled with as `url(#name)`."""
    return tag("pattern", *children, id=name, width=width, height=height, patternUnits="userSpaceOnUse")


def document(width: int, height: int, *children: str) -> str:
    box = f"0 0 {width} {height}"
    return tag("svg", *children, xmlns="http://www.w3.org/2000/svg", viewBox=box, width=width, height=height) + "\n"


def card(*children: str) -> str:
    """Return a whole image: the drawing, printed on card stock."""
    stock = tag("rect", x=0.5, y=0.5, width=WIDTH - 1, height=HEIGHT - 1, rx=16, fill=STOCK, stroke=EDGE)
    return document(WIDTH, HEIGHT, stock, *children)
