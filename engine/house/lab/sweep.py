"""A set-up played at several depths of the shoe, with the best ramp's SCORE for each of several spreads."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import NamedTuple

from engine.analysis.simulator.best_ramp import best_of_spread
from engine.analysis.simulator.outlook import Outlook, differences
from engine.analysis.simulator.plan import Plan
from engine.game.rules import DEEPEST_CUT, Rules
from engine.house.lab.draft import Draft
from engine.house.lab.reading import read_counting, read_goal, read_plan, read_rounds
from engine.house.workers.lab import Lab

MOST_ROUNDS = 10**8  # at each depth
MOST_DEPTHS = 8
_STEPS = (5, 13, 26)  # cards between one depth and the next; the finest that fits is taken
_SHALLOWEST = 0.5
_PITCH_SPREADS, _SHOE_SPREADS = (2, 4, 6, 8, 12), (4, 8, 12, 16, 20)  # for up to two decks, and for more


class SweptScore(NamedTuple):
    """The best ramp's SCORE, in cents, which is 0 if no ramp wins."""

    score: float
    margin: float  # at 95%


class Sweep(NamedTuple):
    """A sweep so far. The fields are part of the stored format."""

    plan: Plan  # with the least bets that keep its spots, and no deviations
    deviations: str  # the draft's `index_choices`
    cuts: tuple[int, ...]  # cards dealt before a shuffle
    spreads: tuple[int, ...]
    rounds: int  # at each cut
    scores: tuple[tuple[SweptScore, ...], ...] = ()  # [cut, spread], for the cuts that are finished
    played: int = 0  # rounds, over all the cuts

    @property
    def share_done(self) -> float:
        return self.played / (self.rounds * len(self.cuts))

    def is_for(self, plan: Plan, draft: Draft) -> bool:
        """Return whether this is the sweep of a set-up, whatever its depth and bets."""
        alike = replace(plan, rules=replace(plan.rules, penetration=self.plan.rules.penetration), deviations=())
        return draft.index_choices == self.deviations and not any(differences(self.plan, alike))


def cuts_for(rules: Rules) -> tuple[int, ...]:
    """Return the depths to try, in cards: from half the shoe to nine tenths, and the table's own.

    >>> cuts_for(Rules(decks=6)), cuts_for(Rules(decks=2, penetration=0.65))
    ((156, 182, 208, 234, 260), (52, 65, 68, 78, 91))
    """
    first, last = (int(share * rules.shoe_size) for share in (_SHALLOWEST, DEEPEST_CUT))
    cuts = next(cuts for step in _STEPS if len(cuts := range(first, last + 1, step)) < MOST_DEPTHS)
    return tuple(sorted({*cuts, rules.terms.cut} - {0}))


def plan_sweep(draft: Draft) -> Sweep:
    """Return a draft's sweep with nothing played, or raise `Refused`. The bets on the form need not make sense."""
    rules, own = draft.rules, read_goal(draft).spread
    usual = _PITCH_SPREADS if rules.decks <= 2 else _SHOE_SPREADS
    spreads = sorted({own, *(spread for spread in usual if spread * rules.min_bet <= rules.max_bet)})
    plan = replace(read_plan(draft.with_least_bets(), ()), deviations=())
    return Sweep(plan, draft.index_choices, cuts_for(rules), tuple(spreads), min(read_rounds(draft), MOST_ROUNDS))


async def sweeping(lab: Lab, draft: Draft, sweep: Sweep) -> AsyncIterator[Sweep]:
    """Play each depth in turn, with the indices solved for it, and yield the sweep as it grows."""
    for done, cut in enumerate(sweep.cuts):
        here = replace(draft, rules=draft.rules.with_cut(cut)).with_least_bets()
        plan = read_plan(here, (await lab.study(read_counting(here))).deviations)
        async for tally in lab.tallies(plan, sweep.rounds):
            if tally.rounds == sweep.rounds:
                scores = await lab.work_out(_scores, Outlook(plan, tally), sweep.spreads)
                sweep = sweep._replace(scores=(*sweep.scores, scores))
            yield sweep._replace(played=done * sweep.rounds + tally.rounds)


def _scores(outlook: Outlook, spreads: tuple[int, ...]) -> tuple[SweptScore, ...]:
    ramps = (best_of_spread(outlook, spread) for spread in spreads)
    return tuple(SweptScore(best.score or 0, best.score_margin) for best in ramps)
