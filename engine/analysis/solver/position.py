"""The solver's public functions, which check that a position can occur and then value it."""

from collections import Counter
from collections.abc import Iterable
from reprlib import repr as brief

from engine.analysis.solver.values import insurance_values, peek_passes, solve
from engine.game.actions import Action, Decision
from engine.game.arguments import checked_cards, checked_list, checked_rules, checked_whole, ranks_of
from engine.game.asked import Ranks
from engine.game.bonuses import trio_cards
from engine.game.cards import ACE, COUNT_NAMES, TEN, Card, Counts, card_name
from engine.game.rules import Rules, may_split, offers_insurance, split_is_free

Cards = Iterable[int | str]  # each a number from 1 (ace) to 10, or text such as "K" or "7h"


def action_values(
    rules: Rules,
    player: Cards,
    upcard: int | Cards,
    unseen: Iterable[int] | None = None,
    *,
    hands: int = 1,
    doubles: int = 0,
    free: bool = False,
) -> dict[str, float]:
    """Return the expected profit of each legal action, per unit bet, with perfect play after it.

    Cards are 1 (ace) to 10, or text such as "K" or "7h". In Double Exposure, `upcard` is both of the dealer's cards.
    `unseen` counts the aces, twos ... nines and ten-values that are not on view, the hole card among them; None is a
    fresh shoe less the cards given. In Spanish 21, suits count if every card of the hand has one.

    For a hand that came from a split, `hands` is how many the spot now has, and `player` starts with the card that was
    split. `doubles` is how often a hand of Spanish 21 has been doubled. A hand of Free Bet is `free` if it holds only a
    token. `Game.hand` brings these three with it.

    Where the dealer peeks, the peek has found nothing. Split is exact for resplitting whenever allowed and playing all
    the hands by one strategy. If the unseen cards might not last the hand, values that need more are approximate.
    A position that cannot occur raises ValueError.

    >>> {action: round(value, 4) for action, value in action_values(Rules(), [10, 6], upcard=10).items()}
    {'stand': -0.541, 'hit': -0.5347, 'double': -1.0694}
    """
    cards, dealer = checked_cards("player", player), _dealer(checked_rules(rules), upcard)
    suits = "".join(card[1] for card in cards) if all(card[1:] for card in cards) else ""
    if isinstance(player, Ranks) and (hands, doubles, free) == (1, 0, False):
        held = player.decision
        hands, doubles, free, suits = held.hands, held.doubles, held.free, held.suits
    decision = _decision(rules, cards, ranks_of(dealer), hands)._replace(suits=suits if rules.variant.bonuses else "")
    decision = _with_stake(rules, decision, checked_whole("doubles", doubles), free)
    suited = trio_cards(_left_in_shoe(rules, (*cards, *dealer)))
    counts = _unseen(rules, decision, unseen)
    if not peek_passes(rules.terms, decision.dealer, counts):
        raise ValueError("Every unseen card gives the dealer blackjack, so the peek cannot have found nothing")
    return {action.value: value for action, value in solve(rules, decision, counts, suited).items()}


def insurance_value(rules: Rules, player: Cards, unseen: Iterable[int] | None = None) -> float:
    """Return what taking insurance, or even money, gains over declining it, per unit of the main bet.

    The arguments are as for `action_values`, but the dealer has not peeked yet.

    >>> round(insurance_value(Rules(), [10, 6]), 4)
    -0.0388
    """
    cards = checked_cards("player", player)
    decision = _decision(checked_rules(rules), cards, (ACE,), hands=1)
    _left_in_shoe(rules, cards)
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


def _dealer(rules: Rules, upcard: object) -> tuple[str, ...]:
    cards = checked_cards("upcard", upcard)
    if len(cards) != 1 + rules.variant.exposed:
        wanted = "both of the dealer's cards" if rules.variant.exposed else "one card"
        raise ValueError(f"In {rules.variant.name}, upcard must be {wanted}, not {brief(upcard)}")
    if Decision(ranks_of(cards), ACE).blackjack:
        raise ValueError("The dealer has blackjack, which ends the round")
    return cards


def _left_in_shoe(rules: Rules, cards: tuple[str, ...]) -> Counter[Card]:
    """Return a fresh shoe less those of these cards that name a suit, or raise ValueError if it does not hold them."""
    shoe, named = Counter(rules.pack * rules.decks), Counter(Card(card) for card in cards if card[1:])
    for card in named - shoe:
        held = f"a {rules.decks}-deck shoe of {rules.variant.name} has {shoe[card]}"
        raise ValueError(f"Too many of the {card_name(card)}: {named[card]} on view, but {held}")
    return shoe - named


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


def _decision(rules: Rules, player: tuple[str, ...], dealer: tuple[int, ...], hands: object) -> Decision:
    cards = ranks_of(player)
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
