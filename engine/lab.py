"""Plans for `simulate`, as the lab makes them. Only the names in `__all__` are public."""

from os import PathLike
from pathlib import Path
from typing import Any

from engine.analysis.simulator.plan import Plan
from engine.game.arguments import checked_rules
from engine.game.rules import Rules
from engine.house.lab.plan_file import read_settings
from engine.house.play.typed_file import blaming, parse_file, read_file

__all__ = ["load_plan", "make_plan"]


def make_plan(rules: Rules, system: str = "hi-lo", **settings: Any) -> Plan:
    """Return the lab's starting plan for a system, but for these settings, which are those of a plan file.

    >>> plan = make_plan(Rules(), "zen", bet=10, ramp={2: 50, 4: "2 x 75"}, others=0)
    >>> plan.bet_at(3), plan.spots_at(4)
    (5000, 2)
    """
    if "rounds" in settings:
        raise ValueError("A plan has no number of rounds in Python. Give it to simulate, as in simulate(plan, 10**7)")
    return read_settings({"system": system, "rules": checked_rules(rules), **settings}).solve().plan


def load_plan(path: str | PathLike[str]) -> Plan:
    """Return the plan in a file, such as one downloaded from the lab. A file that is no plan raises ValueError."""
    data = read_file(Path(path))
    with blaming(path):
        return read_settings(parse_file(data)).solve().plan
