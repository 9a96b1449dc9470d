"""A lab run's figures, as they are written on the screen."""

from collections.abc import Callable
from typing import NamedTuple

from engine.game.money import DOLLAR, dollars
from engine.house.lab.result import RunResult
from ui.words.numbers import counted, percent

Written = tuple[str, str]  # a figure, and a line to go under it


def money(cents: float, *, sign: bool = False) -> str:
    """Return an amount to the cent while it is small, and then to the dollar.

    >>> money(1234.4, sign=True), money(-123456), money(-0.2, sign=True)
    ('+$12.34', '−$1,235', '$0')
    """
    return dollars(round(cents) if abs(cents) < 100 * DOLLAR else round(cents / DOLLAR) * DOLLAR, signed=sign)


def chance(share: float) -> str:
    """Return a chance, with more places when it is small.

    >>> chance(1), chance(0.135), chance(0.0012), chance(1e-9)
    ('100%', '13.5%', '0.12%', '0.00%')
    """
    return "100%" if share == 1 else f"{share:.{2 if share < 0.01 else 1}%}"


def _hourly(result: RunResult) -> Written:
    outlook = result.outlook
    return money(outlook.hourly, sign=True), f"± {money(outlook.margin * outlook.plan.pace)}"


def _win_rate(result: RunResult) -> Written:
    outlook = result.outlook
    margin = outlook.margin / outlook.wagered if outlook.wagered else 0
    return percent(outlook.advantage), f"{percent(outlook.advantage - margin)} to {percent(outlook.advantage + margin)}"


def _ruin(result: RunResult) -> Written:
    outlook = result.outlook
    low, risk, high = (chance(outlook.risk_of_ruin(error)) for error in (outlook.margin, 0, -outlook.margin))
    if outlook.risk_of_ruin() == 1:
        return risk, "certain, in the long run"
    return risk, f"of {dollars(outlook.plan.bankroll)}" if low == high else f"{low} to {high}"


def _trip(result: RunResult) -> Written:
    return chance(result.trip_risk), f"{dollars(result.setup.trip_money)}, {counted(result.setup.trip_hours, 'hour')}"


def _needed(result: RunResult) -> Written:
    needed = result.bankroll_needed
    return (money(needed), f"for {result.setup.risk * 100:g}% risk") if needed else ("None will do", "no edge")


def _score(result: RunResult) -> Written:
    outlook = result.outlook
    if not outlook.score:
        return "0", "no edge"
    return f"{outlook.score / DOLLAR:,.1f}", f"± {outlook.score_margin / DOLLAR:,.1f}"


def _n0(result: RunResult) -> Written:
    n0 = result.outlook.n0
    return (f"{float(f'{n0:.3g}'):,.0f}", f"{n0 / result.setup.plan.pace:,.0f} hours") if n0 else ("Never", "no edge")


def _deviation(result: RunResult) -> Written:
    return money(result.outlook.hourly_deviation), f"{money(result.outlook.walk.deviation)} a round"


def _average_bet(result: RunResult) -> Written:
    outlook = result.outlook
    return money(outlook.wagered / (outlook.share_played or 1)), f"in {outlook.share_played:.0%} of rounds"


class Figure(NamedTuple):
    name: str
    meaning: str
    written: Callable[[RunResult], Written]


FIGURES = {
    "hourly": Figure("Hourly result", "On average, with a 95% margin.", _hourly),
    "win-rate": Figure("Win rate", "Your edge on the money you bet.", _win_rate),
    "flat-edge": Figure(
        "Flat bettor’s edge", "The same table with no count.", lambda result: (percent(result.flat_edge), "fresh shoe")
    ),
    "risk": Figure("Risk of ruin", "Of ever losing the whole bankroll.", _ruin),
    "trip-risk": Figure("Risk on a trip", "Of running out before it ends.", _trip),
    "needed": Figure("Bankroll needed", "For the risk that you accept.", _needed),
    "score": Figure("SCORE", "Win in 100 rounds, scaled to $10,000.", _score),
    "n0": Figure("N0", "Rounds until your win is one standard deviation.", _n0),
    "deviation": Figure("Standard deviation", "Two hours in three end this near the average.", _deviation),
    "average-bet": Figure("Average bet", "Before doubles, splits and insurance.", _average_bet),
}
MAIN_FIGURES = ("hourly", "risk", "score", "n0")
