"""Play a plan for many rounds, in numbered batches that add up the same on any number of threads."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.plan import Plan, flat
from engine.analysis.simulator.playbook import write_playbook
from engine.analysis.simulator.rounds import close_shoe, play
from engine.analysis.simulator.shuffling import new_shoes
from engine.analysis.simulator.tally import Tally
from engine.analysis.strategy.basic import basic_strategy
from engine.game.arguments import MAX_SEED, checked_between, checked_rules
from engine.game.rules import Rules

MAX_ROUNDS = 10**11
MAX_THREADS = 256
BATCH = 250_000  # rounds. Each batch begins with a shuffle, so changing this changes every seed's result
SIDE_BY_SIDE = 4  # batches that one thread plays in turns, which changes no result


@dataclass(frozen=True, slots=True)
class Result:
    """What `simulate` found, per unit of the first bet."""

    mean: float  # the player's result a round: -0.004 is a loss of 0.4%
    std_error: float  # of that mean; infinite if the run ended within its first shoe


def simulate(rules: Rules, rounds: int = 10**8, seed: int = 1, threads: int = 1) -> Result:
    """Play one spot by basic strategy, with flat bets and no insurance, shuffling where the rules say.

    The result depends on `rules`, `rounds` and `seed`, and not on `threads`. The limits are 10**11 rounds, a seed
    from 0 to 2**128 - 1, and 256 threads; anything else raises ValueError at once.

    >>> result = simulate(Rules(), rounds=10**6)
    >>> abs(result.mean) < 0.01, round(result.std_error, 3)
    (True, 0.001)
    """
    plan = flat(checked_rules(rules))
    rounds = checked_between("rounds", rounds, 1, MAX_ROUNDS)
    seed, threads = checked_between("seed", seed, 0, MAX_SEED), checked_between("threads", threads, 1, MAX_THREADS)
    tally = Simulation(plan, rounds, seed).run(threads)
    return Result(tally.mean, tally.std_error)


class Simulation:
    """A plan, ready to be played. Its pieces, of a few batches each, may be played in any order, or at once."""

    def __init__(self, plan: Plan, rounds: int, seed: int) -> None:
        self.plan, self.rounds, self.seed = plan, rounds, seed
        self.pieces = range(-(-rounds // (SIDE_BY_SIDE * BATCH)))
        self.book = write_playbook(plan, basic_strategy(plan.rules))

    def play(self, piece: int) -> Tally:
        """Return the tally of one piece. The last may have fewer batches, and a short one at the end."""
        first = piece * SIDE_BY_SIDE
        whole, rest = divmod(min(SIDE_BY_SIDE * BATCH, self.rounds - first * BATCH), BATCH)
        shoes = new_shoes(self.book, self.seed, range(first, first + whole + 1))
        play(self.book, shoes[:whole], BATCH)
        play(self.book, shoes[whole:], rest)
        return tally_of(shoes)

    def run(self, threads: int) -> Tally:
        """Return the tally of every piece. Only a few wait at a time, so memory stays flat and Ctrl-C is prompt."""
        total = tally_of(new_shoes(self.book, self.seed, ()))
        waiting: deque[Future[Tally]] = deque()
        with ThreadPoolExecutor(threads) as pool:
            for piece in self.pieces:
                waiting.append(pool.submit(self.play, piece))
                if len(waiting) > 2 * threads:
                    total += waiting.popleft().result()
        return sum((future.result() for future in waiting), total)


def tally_of(shoes: NDArray[np.void]) -> Tally:
    """Return the sums of all that these shoes have dealt. The rounds since each one's last shuffle count as a shoe."""
    for shoe in shoes:
        close_shoe(shoe)
    return Tally(shoes["by_count"].sum(axis=0), shoes["by_shoe"].sum(axis=0))


def warm() -> None:
    """Load the kernels, compiling them if the cache has none."""
    for rules, others in product((Rules(), Rules(game="spanish-21")), (0, 1)):
        Simulation(replace(flat(rules), others=others), rounds=1, seed=1).run(threads=1)
    Simulation(replace(flat(Rules()), system=SYSTEMS["hi-lo"]), rounds=1, seed=1).run(threads=1)
