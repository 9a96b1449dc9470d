"""Each action's value, as bars either side of zero."""

from collections.abc import Callable, Mapping

from engine.game.actions import Action
from engine.game.money import Cents
from ui.kit.node import Node
from ui.words.results import action_name

SPLIT_NOTE = "A split’s value is exact if you resplit whenever you may and play every split hand by one best strategy."
_MOST_ACTIONS = 5


def on_stake(bet: Cents) -> Callable[[float], str]:
    """Return a function that writes a value per unit bet as dollars and cents on this bet.

    >>> on_stake(25_00)(-0.088), on_stake(10_00)(0.5), on_stake(10_00)(-0.0001)
    ('−$2.20', '+$5.00', '$0.00')
    """

    def written(value: float) -> str:
        cents = round(value * bet)
        return f"{'−' if cents < 0 else '+' if cents else ''}${abs(cents) / 100:,.2f}"

    return written


class ValueBars(Node):
    def __init__(self) -> None:
        super().__init__("values", role="list", data_testid="values")
        self._rows: list[tuple[Node, Node, Node]] = []

    def draw(
        self,
        values: Mapping[Action, float],
        written: Callable[[float], str],
        best: Action | None = None,
        *,
        doubled: bool = False,
    ) -> None:
        """Show a bar for each value, in the order given. Values are per unit bet, and `written` words them."""
        self.set_visibility(bool(values))
        while len(self._rows) < min(len(values), _MOST_ACTIONS):
            with self, Node("value", role="listitem") as row:
                self._rows.append((row, Node("value-name", tag="span"), Node("value-amount", tag="span")))
        scale = max([0.5, *map(abs, values.values())])
        for (row, name, amount), (action, value) in zip(self._rows, values.items(), strict=False):
            row.set(data_best=action is best or None, data_losing=value < 0 or None, data_action=action)
            row.vars(size=round(abs(value) / scale, 2))
            name.set_text(action_name(action, doubled=doubled))
            amount.set_text(written(value))
        for index, (row, _, _) in enumerate(self._rows if values else ()):
            row.set_visibility(index < len(values))
