"""The public face of the solver: check that a position can occur, then value it."""

from collections.abc import Iterable
from reprlib import repr as brief

from engine.analysis.solver.arguments import checked_card, checked_list, checked_rules, checked_whole
from engine.analysis.solver.values import insurance_values, peek_passes, solve
from engine.game.actions import Action, Decision
from engine.game.cards import ACE, COUNT_NAMES, TEN, Counts, full_shoe
from engine.game.rules import Rules, is_blackjack, may_split

MOST_CARDS = 21  # in a hand


def action_values(
    rules: Rules, player: Iterable[int], upcard: int, unseen: Iterable[int] | None = None, *, hands: int = 1
) -> dict[str, float]:
    """Return the expected profit of each legal action, per unit bet, with perfect play after it.

    Cards are 1 (ace) to 10. `unseen` counts the aces, twos ... nines and ten-values that are not on view, the hole card
    among them; None is a fresh shoe less the cards given. For a hand that came from a split, `hands` is how many the
    spot now has, and `player` starts with the card that was split.

    Where the dealer peeks, the peek has found nothing. Split is exact for resplitting whenever allowed and playing all
    the hands by one strategy. If the unseen cards might not last the hand, values that need more are approximate.
    A position that cannot occur raises ValueError.

    >>> {action: round(value, 4) for action, value in action_values(Rules(), [10, 6], upcard=10).items()}
    {'stand': -0.541, 'hit': -0.5347, 'double': -1.0694}
    """
    decision = _decision(checked_rules(rules), player, upcard, hands)
    counts = _unseen(rules, decision, unseen)
    if not peek_passes(rules.terms, decision.upcard, counts):
        raise ValueError("Every unseen card gives the dealer blackjack, so the peek cannot have found nothing")
    return {action.value: value for action, value in solve(rules, decision, counts).items()}


def insurance_value(rules: Rules, player: Iterable[int], unseen: Iterable[int] | None = None) -> float:
    """Return what taking insurance, or even money, gains over declining it, per unit of the main bet.

    The arguments are as for `action_values`, but the dealer has not peeked yet.

    >>> round(insurance_value(Rules(), [10, 6]), 4)
    -0.0388
    """
    decision = _decision(checked_rules(rules), player, ACE, hands=1)
    if not rules.insurance:
        raise ValueError("These rules offer no insurance")
    if len(decision.cards) != 2:
        raise ValueError(f"Insurance is offered on the first two cards, not on {len(decision.cards)}")
    blackjack = is_blackjack(decision.total, len(decision.cards), from_split=False)
    values = insurance_values(rules, blackjack, _unseen(rules, decision, unseen))
    declined = values.pop(Action.DECLINE)
    (taken,) = values.values()
    return taken - declined


def _decision(rules: Rules, player: object, upcard: object, hands: object) -> Decision:
    cards = tuple(
        checked_card("Each of the player's cards", card) for card in checked_list("player", player, MOST_CARDS)
    )
    decision = Decision(cards, checked_card("upcard", upcard), checked_whole("hands", hands))
    if len(cards) < 2:
        raise ValueError(f"A hand has at least two cards, not {len(cards)}")
    if decision.total > 21:
        raise ValueError(f"The hand is bust: it totals {decision.total}")
    if 0 < rules.charlie < len(cards):
        raise ValueError(f"Under these rules a hand ends at {rules.charlie} cards, so it cannot have {len(cards)}")
    if not 1 <= decision.hands <= rules.max_hands:
        raise ValueError(f"hands must be from 1 to {rules.max_hands} under these rules, not {brief(decision.hands)}")
    if decision.from_split and not may_split(rules.terms, cards[0], decision.hands - 1):
        raise ValueError(f"These rules do not let aces be resplit, so they cannot make {decision.hands} hands")
    if decision.split_ace and len(cards) > 2 and not rules.hit_split_aces:
        raise ValueError(f"Under these rules a split ace takes one card, so its hand cannot have {len(cards)}")
    return decision


def _unseen(rules: Rules, decision: Decision, unseen: object) -> Counts:
    shoe = full_shoe(rules.decks)
    seen = [*decision.cards, decision.upcard, *decision.cards[:1] * (decision.hands - 1)]
    if unseen is None:
        counts = [max(0, held - seen.count(card)) for card, held in enumerate(shoe, ACE)]
    else:
        counts = [checked_whole("Each count in unseen", count) for count in checked_list("unseen", unseen, TEN)]
    if len(counts) != TEN:
        raise ValueError(f"unseen must have 10 counts (aces, twos ... nines, ten-values), not {len(counts)}")
    for card, (name, count, held) in enumerate(zip(COUNT_NAMES, counts, shoe, strict=True), ACE):
        if count < 0:
            raise ValueError(f"The count of unseen {name} is negative: {brief(count)}")
        if count + seen.count(card) > held:
            raise ValueError(
                f"Too many {name}: {seen.count(card)} on view and {brief(count)} unseen, "
                f"but a {rules.decks}-deck shoe has {held}"
            )
    if not any(counts):
        raise ValueError("No cards are unseen, so the dealer has no second card")
    return tuple(counts)
