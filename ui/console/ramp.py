"""A plan's bets, as a tile for each stretch of counts. Style: `count`."""

from engine.analysis.simulator.plan import Plan
from ui.kit.elements import box, tagged
from ui.words import counting as words


def ramp_tiles(plan: Plan) -> None:
    with box("ramp", tag="ul", aria_label="Bets", data_testid="ramp"):
        for counts, stake in words.ramp(plan):
            with box(tag="li"):
                tagged("span", counts)
                tagged("b", stake)
