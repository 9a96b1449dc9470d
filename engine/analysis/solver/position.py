"""The solver's public functions, which check that a position can occur and then value it."""

from collections.abc import Iterable
from reprlib import repr as brief

from engine.analysis.solver.arguments import checked_card, checked_list, checked_rules, checked_whole
from engine.analysis.solver.values import insurance_values, peek_passes, solve
from engine.game.actions import Action, Decision
from engine.game.cards import ACE, COUNT_NAMES, TEN, Counts
from engine.game.rules import Rules, may_split, offers_insurance, split_is_free

MOST_CARDS = 21  # in a hand


def action_values(
    rules: Rules,
    player: Iterable[int],
    upcard: int | Iterable[int],
    unseen: Iterable[int] | None = None,
    *,
    hands: int = 1,
    doubles: int = 0,
    free: bool = False,
) -> dict[str, float]:
    """Return the expected profit of each legal action, per unit bet, with perfect play after it.

    Cards are 1 (ace) to 10. `unseen` counts the aces, twos ... nines and ten-values that are not on view, the hole card
    among them; None is a fresh shoe less the cards given. For a hand that came from a split, `hands` is how many the
    spot now has, and `player` starts with the card that was split. In Double Exposure, `upcard` is both of the dealer's
    cards. `doubles` is how often a hand of Spanish 21 has been doubled, and its cards count as of mixed suits. A hand
    of Free Bet is `free` if it holds only a token.

    Where the dealer peeks, the peek has found nothing. Split is exact for resplitting whenever allowed and playing all
    the hands by one strategy. If the unseen cards might not last the hand, values that need more are approximate.
    A position that cannot occur raises ValueError.

    >>> {action: round(value, 4) for action, value in action_values(Rules(), [10, 6], upcard=10).items()}
    {'stand': -0.541, 'hit': -0.5347, 'double': -1.0694}
    """
    decision = _decision(checked_rules(rules), player, _dealer(rules, upcard), hands)
    decision = _with_stake(rules, decision, checked_whole("doubles", doubles), free)
    counts = _unseen(rules, decision, unseen)
    if not peek_passes(rules.terms, decision.dealer, counts):
        raise ValueError("Every unseen card gives the dealer blackjack, so the peek cannot have found nothing")
    return {action.value: value for action, value in solve(rules, decision, counts).items()}


def insurance_value(rules: Rules, player: Iterable[int], unseen: Iterable[int] | None = None) -> float:
    """Return what taking insurance, or even money, gains over declining it, per unit of the main bet.

    The arguments are as for `action_values`, but the dealer has not peeked yet.

    >>> round(insurance_value(Rules(), [10, 6]), 4)
    -0.0388
    """
    decision = _decision(checked_rules(rules), player, (ACE,), hands=1)
    if not rules.insurance:
        raise ValueError("These rules offer no insurance")
    if len(decision.cards) != 2:
        raise ValueError(f"Insurance is offered on the first two cards, not on {len(decision.cards)}")
    if not offers_insurance(rules.terms, ACE, decision.blackjack):
        raise ValueError(f"In {rules.variant.name} a blackjack always wins, and is offered no insurance")
    values = insurance_values(rules, decision.blackjack, _unseen(rules, decision, unseen))
    declined = values.pop(Action.DECLINE)
    (taken,) = values.values()
    return taken - declined


def _dealer(rules: Rules, upcard: object) -> tuple[int, ...]:
    if not rules.variant.exposed:
        return (checked_card("upcard", upcard),)
    if not isinstance(upcard, Iterable) or len(cards := checked_list("upcard", upcard, MOST_CARDS)) != 2:
        raise ValueError(f"In {rules.variant.name}, upcard must be both of the dealer's cards, not {brief(upcard)}")
    shown = tuple(checked_card("Each of the dealer's cards", card) for card in cards)
    if Decision(shown, shown[0]).blackjack:
        raise ValueError("The dealer has blackjack, which ends the round")
    return shown


def _with_stake(rules: Rules, decision: Decision, doubles: int, free: object) -> Decision:
    terms, cards = rules.terms, decision.cards
    if free not in (False, True):
        raise ValueError(f"free must be True or False, not {brief(free)}")
    if free and not terms.variant.free_bets:
        raise ValueError(f"{terms.variant.name} has no free hands")
    if free and not (decision.from_split and split_is_free(terms, cards[0])):
        raise ValueError("A free hand comes of splitting a pair other than ten-values")
    if doubles and not terms.variant.rescue:
        raise ValueError(f"In {terms.variant.name} a doubled hand has no choice left")
    if not 0 <= doubles <= terms.most_doubles:
        raise ValueError(f"doubles must be from 0 to {terms.most_doubles} under these rules, not {brief(doubles)}")
    if len(cards) < 2 + doubles:
        raise ValueError(f"Each double takes a card, so this hand has at least {2 + doubles}, not {len(cards)}")
    if doubles and decision.from_split and not terms.double_after_split:
        raise ValueError("These rules allow no double after a split")
    return decision._replace(doubles=doubles, free=bool(free))


def _decision(rules: Rules, player: object, dealer: tuple[int, ...], hands: object) -> Decision:
    cards = tuple(
        checked_card("Each of the player's cards", card) for card in checked_list("player", player, MOST_CARDS)
    )
    decision = Decision.against(dealer, cards, hands=checked_whole("hands", hands))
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
    shoe, seen = rules.full_shoe, decision.on_view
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
