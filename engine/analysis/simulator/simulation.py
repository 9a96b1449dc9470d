"""Play a plan for many rounds, in numbered batches that add up the same on any number of threads."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.plan import Plan, flat
from engine.analysis.simulator.playbook import write_playbook
from engine.analysis.simulator.rounds import close_shoe, play
from engine.analysis.simulator.shuffling import new_shoes
from engine.analysis.simulator.tally import Tally
from engine.analysis.strategy.basic import basic_strategy
from engine.game.rules import PRESETS, Rules

BATCH = 250_000  # rounds. Each batch begins with a shuffle, so changing this changes every seed's result
SIDE_BY_SIDE = 4  # batches that one thread plays in turns, which changes no result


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
        """Return the tally of every piece."""
        return deque(self.tallies(threads), maxlen=1).pop()

    def tallies(self, threads: int) -> Generator[Tally, None, None]:
        """Yield the tally so far after each piece. Few wait at a time, so memory is flat and Ctrl+C is prompt."""
        total = tally_of(new_shoes(self.book, self.seed, ()))
        waiting: deque[Future[Tally]] = deque()
        with ThreadPoolExecutor(threads) as pool:
            for piece in self.pieces:
                waiting.append(pool.submit(self.play, piece))
                while len(waiting) > (0 if piece == self.pieces[-1] else 2 * threads):
                    total += waiting.popleft().result()
                    yield total


def tally_of(shoes: NDArray[np.void]) -> Tally:
    """Return the sums of all that these shoes have dealt. The rounds since each one's last shuffle count as a shoe."""
    for shoe in shoes:
        close_shoe(shoe)
    return Tally(shoes["by_count"].sum(axis=0), shoes["by_shoe"].sum(axis=0))


def warm(rules: Rules = PRESETS["classic"]) -> None:
    """Load the kernels that these rules need, compiling them if the cache has none."""
    for others in (0, 1):
        Simulation(replace(flat(rules), others=others), rounds=1, seed=1).run(threads=1)
    if rules.countable:
        Simulation(replace(flat(rules), system=SYSTEMS["hi-lo"]), rounds=1, seed=1).run(threads=1)
