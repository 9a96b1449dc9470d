"""Every image of the cards, the chips and the signals, by its path under static/."""

from pathlib import Path

from engine.game.cards import PACK
from ui.art.backs import BACKS, icon
from ui.art.chips import CLAYS, from_a_seat, from_above, token
from ui.art.faces import classic, jumbo
from ui.art.inks import FOUR_COLOURS, TWO_COLOURS
from ui.art.signals import signals

STATIC = Path(__file__).parents[2] / "static"


def images() -> dict[str, str]:
    drawn = {"icon.svg": icon(), "chips/token.svg": token()}
    for card in PACK:
        rank, suit = card[0], card[1]
        drawn[f"cards/classic/{card}.svg"] = classic(rank, suit, TWO_COLOURS[suit])
        drawn[f"cards/four-colour/{card}.svg"] = classic(rank, suit, FOUR_COLOURS[suit])
        drawn[f"cards/jumbo/{card}.svg"] = jumbo(rank, suit, TWO_COLOURS[suit])
    for chip in CLAYS:
        drawn |= {f"chips/{chip}.svg": from_above(chip), f"chips/{chip}-side.svg": from_a_seat(chip)}
    drawn |= {f"signals/{move}.svg": picture for move, picture in signals().items()}
    return drawn | {f"cards/backs/{name}.svg": back() for name, back in BACKS.items()}
