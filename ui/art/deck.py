"""Every image of the deck, by its path under static/."""

from pathlib import Path

from engine.game.cards import PACK
from ui.art.backs import BACKS, icon
from ui.art.faces import classic, jumbo
from ui.art.inks import FOUR_COLOURS, TWO_COLOURS

STATIC = Path(__file__).parents[2] / "static"


def images() -> dict[str, str]:
    drawn = {"icon.svg": icon()}
    for card in PACK:
        rank, suit = card[0], card[1]
        drawn[f"cards/classic/{card}.svg"] = classic(rank, suit, TWO_COLOURS[suit])
        drawn[f"cards/four-colour/{card}.svg"] = classic(rank, suit, FOUR_COLOURS[suit])
        drawn[f"cards/jumbo/{card}.svg"] = jumbo(rank, suit, TWO_COLOURS[suit])
    return drawn | {f"cards/backs/{name}.svg": back() for name, back in BACKS.items()}
