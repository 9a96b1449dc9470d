"""Plots in the table's palette."""

from typing import Any

from nicegui import ui

GOLD, GREEN, RED, BLUE, INK, MUTED, LINE = "#e5c374", "#5fd39a", "#f08a80", "#7db7f0", "#f3efe4", "#a7b5ad", "#273530"


def axis(kind: str = "value", name: str = "", **options: Any) -> dict[str, Any]:
    labels = {"color": MUTED, "hideOverlap": True} | options.pop("axisLabel", {})
    return {
        "type": kind,
        "name": name,
        "nameLocation": "middle",
        "nameGap": 30,
        "nameTextStyle": {"color": MUTED},
        "axisLabel": labels,
        "axisLine": {"lineStyle": {"color": LINE}},
        "axisTick": {"show": False},
        "splitLine": {"lineStyle": {"color": LINE}},
    } | options


def plot(description: str, options: dict[str, Any]) -> ui.echart:
    """Add a plot, which redraws when its `options` change. `description` is what a screen reader says of it."""
    house_style = {
        "color": [GOLD, GREEN, BLUE, RED],
        "backgroundColor": "transparent",
        "animation": False,
        "textStyle": {"color": INK, "fontFamily": "Roboto, system-ui, sans-serif"},
        "grid": {"left": 12, "right": 16, "top": 36, "bottom": 32, "containLabel": True},
        "tooltip": {"trigger": "axis", "confine": True, "backgroundColor": "#16211d", "textStyle": {"color": INK}},
    }
    chart = ui.echart(house_style | options).classes("plot")
    chart.props.update({"role": "img", "aria-label": description})
    return chart
