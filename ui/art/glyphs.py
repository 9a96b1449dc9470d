"""The outlines of the suits and the ranks."""

from ui.art.svg import at, line, shape, tag, use

# Each is 100 tall, about its centre.
SUIT_OUTLINES = {
    "s": "M0-50C9-31 43-14 43 11C43 25 33 33 22 33C14 33 7 29 3 22C4 35 8 44 17 50H-17C-8 44-4 35-3 22"
    "C-7 29-14 33-22 33C-33 33-43 25-43 11C-43-14-9-31 0-50Z",
    "h": "M0 49C10 27 46 5 46-22C46-37 36-47 23-47C12-47 3-40 0-28C-3-40-12-47-23-47C-36-47-46-37-46-22"
    "C-46 5-10 27 0 49Z",
    "d": "M0-52Q17-23 40 0Q17 23 0 52Q-17 23-40 0Q-17-23 0-52Z",
    "c": "M-9-7A22.5 22.5 0 1 1 9-7L10-6A22 22 0 1 1 3 17C4 33 8 44 17 50H-17C-8 44-4 35-3 17A22 22 0 1 1-10-6Z",
}

# Ranks are 58 tall and hang from the origin. Angular ones are outlines; round ones are the path of a broad pen.
_OUTLINED = {
    "A": "M-25 58L-7 0H7L25 58H12.5L9 46H-9L-12.5 58ZM-6.3 36H6.3L0 13Z",
    "4": "M2 0H16V36H23V46H16V58H4.5V46H-22V36ZM4.5 36V15L-10 36Z",
    "7": "M-20 0H20V9Q4 30 1.5 58H-11.5Q-8 31 7 10.5H-20Z",
    "K": "M-21 0H-9V24L8.5 0H23L2.5 26L24 58H9.5L-5.5 34.5L-9 39V58H-21Z",
}
_PENNED = {
    "2": "M-14 20C-15 0 14 0 14 17.5C14 32-14 36-14 52.5H20",
    "3": "M-14 18C-14 0 13 1 13 16C13 25 5 28-5 28M-5 28C7 28 14.5 31 14.5 40C14.5 57-15 58-15 39",
    "5": "M17 5.5H-10L-12.5 33M-12 30C-4 19 14.5 22 14.5 38C14.5 57-13 58-15 41",
    "6": "M14 16C11-1-15-1-15 29V38M-15 38a15 15 0 0 0 30 0a15 14 0 0 0-30 0Z",
    "8": "M0 27.5a13 11.3 0 0 1 0-22.6a13 11.3 0 0 1 0 22.6a15 12.8 0 0 1 0 25.6a15 12.8 0 0 1 0-25.6Z",
    "9": "M-14 42C-11 59 15 59 15 29V20M15 20a15 15 0 0 0-30 0a15 14 0 0 0 30 0Z",
    "T": "M-19.5 0V58M0 19C0 0 22 0 22 19V39C22 58 0 58 0 39Z",
    "J": "M-5 5.5H12V38C12 58-14 58-14 37",
    "Q": "M-17 26C-17-2 17-2 17 26V32C17 60-17 60-17 32ZM0 37L21 61",
}
_FLAG_OF_ONE = "M-24 0Q-25 6-30 8V17L-20 13V0Z"


def rank_glyph(rank: str, colour: str) -> str:
    if rank in _OUTLINED:
        return shape(_OUTLINED[rank], colour, fill_rule="evenodd")
    if rank == "T":
        return at(2, 0, line(_PENNED[rank], colour, 10), shape(_FLAG_OF_ONE, colour))
    return line(_PENNED[rank], colour, 11)


def define_suit(suit: str) -> str:
    """Make `pip` draw this suit in the current image."""
    return tag("defs", tag("path", id="suit", d=SUIT_OUTLINES[suit]))


def pip(x: float, y: float, height: float, colour: str, *, inverted: bool = False) -> str:
    scale = -height / 100 if inverted else height / 100
    return use("suit", transform=f"translate({x:g} {y:g})scale({scale:g})", fill=colour, stroke="none")
