"""The public face of a system's indices."""

from reprlib import repr as brief

from engine.analysis.counting.indices import deviations
from engine.analysis.counting.systems import Rounding, check_countable, system_named
from engine.analysis.printing import Rows
from engine.game.arguments import checked_rules
from engine.game.rules import Rules

_COLUMNS = {"hand": "", "index": "+d", "at_or_above": "", "below": "", "gain": ".4%"}


def indices(rules: Rules, system: str = "hi-lo", rounding: str = "floor") -> Rows:
    """Return the counts at which a system leaves the chart, the most valuable first, as dicts that print as a table.

    `gain` is what knowing one adds to a round, in minimum bets, for a counter who spreads their bets. An unbalanced
    system's indices are running counts.

    >>> [row["index"] for row in indices(Rules()) if row["hand"] == "Insurance"]
    [3]
    """
    check_countable(checked_rules(rules))
    if rounding not in tuple(Rounding):
        raise ValueError(f"rounding must be one of {', '.join(Rounding)}, not {brief(rounding)}")
    found = deviations(rules, system_named(str(system)), Rounding(rounding))
    rows = ((each.name, each.index, each.above.value, each.below.value, float(each.gain)) for each in found)
    return Rows((dict(zip(_COLUMNS, row, strict=True)) for row in rows), _COLUMNS)
