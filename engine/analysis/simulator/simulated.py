"""The public face of the simulator: check the arguments, play the rounds, and give the lab's figures in dollars."""

from dataclasses import dataclass, field
from reprlib import repr as brief

from engine.analysis.printing import Rows
from engine.analysis.simulator.outlook import Z95, Outlook
from engine.analysis.simulator.plan import Plan, flat
from engine.analysis.simulator.risk import BankrollWalk
from engine.analysis.simulator.simulation import Simulation
from engine.game.arguments import MAX_SEED, checked_between
from engine.game.money import DOLLAR
from engine.game.rules import Rules

MAX_ROUNDS = 10**11
MAX_THREADS = 256
_COLUMNS = {
    "count": "+d",
    "reach": "",
    "frequency": ".2%",
    "edge": "+.2%",
    "bet": ",d",
    "spots": "d",
    "winnings": ".1%",
}


@dataclass(frozen=True, slots=True)
class SimulationResult:
    """What `simulate` found. Money is in dollars, and a round counts whether it was played or sat out."""

    mean: float  # the player's result a round, in the table's minimum bets: -0.004 is a loss of 0.4% of one
    std_error: float  # of that mean; infinite if flat bets ended within their first shoe
    rounds: int
    win_rate: float  # the winnings, as a share of the first bets
    average_bet: float  # in a round that was played, over all spots
    hourly: float
    hourly_deviation: float
    risk_of_ruin: float  # of ever losing the plan's bankroll
    score: float  # 0 for a plan that does not win
    n0: float | None  # None for a plan that does not win
    system: str | None  # the key of the one that was counted
    ace_side_count: bool
    by_count: Rows = field(repr=False, hash=False)

    @classmethod
    def of(cls, outlook: Outlook) -> "SimulationResult":
        plan, tally, least = outlook.plan, outlook.tally, outlook.plan.rules.min_bet * DOLLAR
        mean, error = outlook.walk.mean / least, outlook.margin / Z95 / least
        if plan.system is None:  # then whole shoes can be the samples
            mean, error = plan.bet / least * tally.mean, plan.bet / least * tally.std_error
        rows = (
            (row.at, row.reach, row.share, row.advantage, row.bet // DOLLAR, row.spots, row.winnings)
            for row in outlook.table
        )
        return cls(
            mean=mean,
            std_error=error,
            rounds=tally.rounds,
            win_rate=outlook.advantage,
            average_bet=outlook.wagered / (outlook.share_played or 1) / DOLLAR,
            hourly=outlook.hourly / DOLLAR,
            hourly_deviation=outlook.hourly_deviation / DOLLAR,
            risk_of_ruin=outlook.risk_of_ruin(),
            score=(outlook.score or 0) / DOLLAR,
            n0=outlook.n0,
            system=plan.system.key if plan.system else None,
            ace_side_count=plan.ace_side_count,
            by_count=Rows((dict(zip(_COLUMNS, row, strict=True)) for row in rows), _COLUMNS),
        )

    def bankroll_for(self, risk: float) -> float | None:
        """Return the bankroll that has this risk of ruin, such as 0.05. A plan that does not win has none."""
        if not 0 < risk < 1:
            raise ValueError(f"risk must be a share between 0 and 1, such as 0.05, not {brief(risk)}")
        return BankrollWalk(self.hourly, self.hourly_deviation).bankroll_for(risk)

    def trip_risk(self, money: float, hours: float) -> float:
        """Return the chance of losing this money at some time in so many hours."""
        if not (money > 0 and hours > 0):
            raise ValueError("money and hours must both be more than 0")
        return BankrollWalk(self.hourly, self.hourly_deviation).ruin_within(money, hours)


def simulate(rules: Rules | Plan, rounds: int = 10**8, seed: int = 1, threads: int = 1) -> SimulationResult:
    """Play a plan. Given only rules, play one spot by basic strategy, with flat bets and no insurance.

    The result depends on `rounds` and `seed`, and not on `threads`. The limits are 10**11 rounds, a seed from 0 to
    2**128 - 1, and 256 threads; anything else raises ValueError at once.

    >>> result = simulate(Rules(), rounds=10**6)
    >>> abs(result.mean) < 0.01, round(result.std_error, 3)
    (True, 0.001)
    """
    if not isinstance(rules, Rules | Plan):
        raise ValueError(f"rules must be a Rules or a plan, not {brief(rules)}")
    plan = rules if isinstance(rules, Plan) else flat(rules)
    rounds, seed, threads = checked_run(rounds, seed, threads)
    return SimulationResult.of(Outlook(plan, Simulation(plan, rounds, seed).run(threads)))


def checked_run(rounds: object, seed: object, threads: object) -> tuple[int, int, int]:
    return (
        checked_between("rounds", rounds, 1, MAX_ROUNDS),
        checked_between("seed", seed, 0, MAX_SEED),
        checked_between("threads", threads, 1, MAX_THREADS),
    )
