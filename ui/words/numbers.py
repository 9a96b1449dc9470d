"""Counts and shares in words."""


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, in the plural unless there is one.

    >>> counted(1, "round"), counted(1200, "round")
    ('1 round', '1,200 rounds')
    """
    return f"{number:,} {plural(number, noun)}"


def plural(number: int, noun: str) -> str:
    return noun if number == 1 else f"{noun}s"


def share(part: int, whole: int) -> str:
    """Return a percentage, rounded down so that 100% means all."""
    return f"{100 * part // whole}%" if whole else "–"


def percent(share: float, places: int = 2) -> str:
    """Return an edge with its sign.

    >>> percent(0.0123), percent(-0.0123), percent(-0.00001)
    ('+1.23%', '−1.23%', '0.00%')
    """
    size = f"{abs(share):.{places}%}"
    return size if not size.strip("0.%") else f"{'−' if share < 0 else '+'}{size}"
