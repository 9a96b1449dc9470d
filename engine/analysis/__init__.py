"""What a hand, a table or a strategy is worth, from public facts alone. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["action_values", "chart", "house_edge", "indices", "insurance_value", "side_bet_edge", "simulate"]

if TYPE_CHECKING:
    from engine.analysis.counting.index_table import indices
    from engine.analysis.simulator.simulated import simulate
    from engine.analysis.solver.edge import house_edge
    from engine.analysis.solver.position import action_values, insurance_value
    from engine.analysis.solver.side_bets import side_bet_edge
    from engine.analysis.strategy.basic import chart
else:
    # Loaded on first use, so that a page can import a light module of this package without waiting for numba.
    _HOMES = {
        "action_values": "solver.position",
        "chart": "strategy.basic",
        "house_edge": "solver.edge",
        "indices": "counting.index_table",
        "insurance_value": "solver.position",
        "side_bet_edge": "solver.side_bets",
        "simulate": "simulator.simulated",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
