"""The colours the deck is printed in."""

from dataclasses import dataclass

STOCK = "#fdfaf2"
EDGE = "#c9c2b0"
BLACK = "#16181f"
RED = "#c4162a"
GOLD = "#e5c374"
OLD_GOLD = "#b88a35"  # for lines on the stock, where GOLD is too faint
CREAM = "#faf3df"
SKIN = "#fdeedb"
BLUSH = "#f3c5ac"


@dataclass(frozen=True)
class Inks:
    """A suit's colours. Its courts are robed mostly in the colour of its pips, so a glance tells the suit."""

    pip: str
    robe: str
    trim: str


_BLACK_SUIT = Inks(BLACK, robe="#232c47", trim=RED)
_RED_SUIT = Inks(RED, robe=RED, trim="#232c47")

TWO_COLOURS = {"s": _BLACK_SUIT, "h": _RED_SUIT, "d": _RED_SUIT, "c": _BLACK_SUIT}
FOUR_COLOURS = TWO_COLOURS | {
    "d": Inks("#1257c4", robe="#1d5cbd", trim="#1a2240"),
    "c": Inks("#0b7a3b", robe="#147a43", trim="#17302a"),
}
