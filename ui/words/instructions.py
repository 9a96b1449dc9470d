"""A counter's deviations in words."""

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.instructions import Band, Instruction
from engine.analysis.counting.systems import signed
from engine.game.actions import Action


def subject(instruction: Instruction) -> str:
    """Return the hand that an instruction is about, such as "16 against 10"."""
    return instruction.square.name if instruction.square else "Insurance"


def what_to_do(instruction: Instruction) -> str:
    """Return an instruction in sentences."""
    if not instruction.square:
        play, start = instruction.bands[0]
        return f"Insure from {signed(start)}." if play is Action.INSURE else "Never insure."
    others = (f" If you can’t {missing}: {_bands(bands)}." for missing, bands in instruction.fallbacks)
    return f"{_bands(instruction.bands).capitalize()}.{''.join(others)}"


def choice(deviation: Deviation, preferred: Action | None) -> str:
    """Return what one deviation decides, with its index left out so that the index can be edited."""
    words = f"{deviation.above} from the index, otherwise {deviation.below}"
    return f"If you can’t {preferred}: {words}" if preferred else words.capitalize()


def _bands(bands: tuple[Band, ...]) -> str:
    """Return each play with the count from which it is made.

    >>> _bands((Band(Action.SURRENDER, 2), Band(Action.STAND, 0), Band(Action.HIT, -1)))
    'surrender from +2, stand from 0, otherwise hit'
    """
    *higher, lowest = bands
    if not higher:
        return str(lowest.play)
    return ", ".join((*(f"{play} from {signed(start)}" for play, start in higher), f"otherwise {lowest.play}"))
