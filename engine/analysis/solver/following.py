"""A strategy's answers, written out as plans for the kernels to follow."""

from collections.abc import Hashable
from functools import cache

import numpy as np

from engine.analysis.solver import splits
from engine.analysis.solver.dealer import Floats, Indices, Shown
from engine.analysis.solver.draws import DOUBLE, HIT, RESCUE, STAND, all_draws
from engine.analysis.solver.hand_rules import HAND_RULES, HandOrigin, hand_rules
from engine.analysis.solver.suits import SuitedHand, suitings
from engine.analysis.strategy.asking import Strategy, ask
from engine.game.actions import Action, Decision, allowed
from engine.game.bonuses import trio_card
from engine.game.cards import ACE, TEN
from engine.game.rules import Rules

# A split or a surrender of the first two cards is valued apart, so the plan need say nothing of it.
_PLAYS = {Action.STAND: STAND, Action.HIT: HIT, Action.DOUBLE: DOUBLE, Action.SURRENDER: RESCUE, Action.SPLIT: STAND}


@cache
def _following() -> list[list[int]]:
    """Return `Draws.next` as lists, which Python reads the faster."""
    following: list[list[int]] = all_draws().next.tolist()
    return following


class StrategyFollower:
    """Asks a strategy about each hand that it can reach against what one dealer shows."""

    def __init__(self, rules: Rules, shown: Shown, strategy: Strategy) -> None:
        self.rules, self._shown, self._strategy = rules, shown, strategy
        self._plays: dict[Hashable, int] = {}

    def first_action(self, cards: tuple[int, ...], suits: str = "") -> Action:
        return self._ask(Decision.against(self._shown, cards, suits=suits))

    def splits(self, card: int) -> bool:
        """Return whether the strategy ever splits a pair of these as dealt."""
        pair, terms = (card, card), self.rules.terms
        suited = suitings(terms, pair, self._shown[0]) if terms.variant.bonuses and trio_card(pair) else []
        return any(self.first_action(pair, suits) is Action.SPLIT for suits in {"", *(way.suits for _, way in suited)})

    def split_weights(self, card: int) -> Floats:
        most = splits.most_hands(self.rules.terms, card, hands=1, left=self.rules.max_hands)
        return splits.weights(most, *(self._resplits(each, card) for each in splits.origins(self.rules.terms, card)))

    def suited_play(self, card: int, hand: SuitedHand) -> int:
        """Return the play of a suited hand that came of splitting `card`."""
        origin = splits.origins(self.rules.terms, card)[0]
        return _PLAYS[self._ask(self._decision(origin, (card, hand.second), 0)._replace(suits=2 * hand.suit), origin)]

    def plan(self, origin: HandOrigin, held: tuple[int, ...]) -> Indices:
        """Return the plan for a hand that starts with no cards, or with one that was split."""
        rules, following = hand_rules(self.rules.terms, origin), _following()
        plan = np.zeros((*HAND_RULES["rescue_pays"].shape, len(following)), np.uint16)
        doubled, longest, open_stakes = rules["doubles"].tolist(), int(rules["longest"]), int(rules["open_stakes"])
        bonuses, seen = self.rules.variant.bonuses, set()

        def visit(drawn: int, whole: int, cards: tuple[int, ...], stake: int, doubles: int) -> None:
            """Plan one hand and those that it leads to. `drawn` and `whole` number its sets, less and with `held`."""
            hard = sum(cards)
            raised = doubled[stake][hard][ACE in cards][min(len(cards), longest)]
            play = HIT if len(cards) < 2 else self._play(origin, cards, doubles, (whole, raised > 0))
            plan[stake, drawn] = STAND if play == RESCUE and not stake else play
            # Suits may change the play of two cards that draw to a bonus, so every play of those is followed.
            every_play = bonuses and trio_card(cards) > 0
            onward = [(stake, doubles)] if play == HIT or every_play else []
            if (play == DOUBLE or every_play) and 0 < raised < open_stakes:
                onward.append((raised, doubles + 1))
            for after, times in onward:
                for card, then in enumerate(following[drawn][: min(TEN, 20 - hard)], ACE):
                    if (then, after) not in seen and self._fits((*cards, card)):
                        seen.add((then, after))
                        visit(then, following[whole][card - 1], (*cards, card), after, times)

        visit(0, following[0][held[0] - 1] if held else 0, held, 0, 0)
        return plan

    def _play(self, origin: HandOrigin, cards: tuple[int, ...], doubles: int, likeness: tuple[int, bool]) -> int:
        """Return a hand's play. A longer hand is asked about once for its set of cards and whether it may double."""
        key = (*likeness, doubles, origin.free, (origin, cards[0]) if len(cards) == 2 else None)
        if key not in self._plays:
            held = cards[: origin.from_split]
            decision = self._decision(origin, (*held, *sorted(cards[len(held) :])), doubles)
            self._plays[key] = _PLAYS[self._ask(decision, origin)]
        return self._plays[key]

    def _fits(self, cards: tuple[int, ...]) -> bool:
        """Return whether the shoe holds enough of a hand's last card."""
        return (*cards, *self._shown).count(cards[-1]) <= self.rules.full_shoe[cards[-1] - 1]

    def _decision(self, origin: HandOrigin, cards: tuple[int, ...], doubles: int) -> Decision:
        return Decision.against(self._shown, cards, hands=1 + origin.from_split, doubles=doubles, free=origin.free)

    def _resplits(self, origin: HandOrigin, card: int) -> bool:
        return self.splits(card) and self._ask(self._decision(origin, (card, card), 0)) is Action.SPLIT

    def _ask(self, decision: Decision, origin: HandOrigin | None = None) -> Action:
        """Return the strategy's action. Given a split hand's origin, a pair that would be resplit has no room to."""
        # The dealer's cards bear only on a first choice, so other hands share what `allowed` has kept.
        offered = allowed(self.rules, decision._replace(upcard=TEN, hole=0) if len(decision.cards) > 2 else decision)
        if origin and origin.from_split and Action.SPLIT in offered and self._resplits(origin, decision.cards[0]):
            offered -= {Action.SPLIT}
        action = ask(self._strategy, decision, offered)
        if action is Action.SPLIT and origin and origin.from_split:  # only for its suits, which no resplit goes by
            return ask(self._strategy, decision, offered - {Action.SPLIT})
        return action
