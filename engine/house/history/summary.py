"""One player's part in a finished round, summed up as a row of the index."""

from typing import NamedTuple

from engine.analysis.coach.advice import Standard
from engine.game.actions import Action
from engine.game.cards import Card
from engine.game.events import Acted, Outcome, PlayerId
from engine.game.hand import Hand
from engine.game.money import Cents
from engine.house.history.rounds import Round, absence
from engine.house.store.purses import Scope
from engine.house.store.tables import TableId

_BETWEEN_HANDS = " | "


class Summary(NamedTuple):
    """The fields are the columns of `history_rounds`, in order."""

    player: PlayerId
    at: int
    table_id: TableId
    seq: int
    scope: Scope
    shoe: int
    round: int
    spots: int
    bet: Cents  # on all of the spots, before any double, split or insurance
    staked: Cents  # with those, and without side bets
    net: Cents  # side bets included
    side_bet: Cents
    side_net: Cents
    pushed: bool  # every hand tied, and no insurance was won or lost
    blackjacks: int
    splits: int
    doubles: int
    decisions: int
    edge: float | None = None  # the cents that the house expected to keep; None until the round is graded
    side_edge: float = 0  # the same for the side bets, which `edge` leaves out
    side_variance: float = 0  # of their result, in cents squared
    basic_mistakes: int = 0
    basic_cost: Cents = 0
    perfect_mistakes: int = 0
    perfect_cost: Cents = 0
    cards: str = ""
    dealer: str = ""
    actions: str = ""
    outcomes: str = ""
    from_split: str = ""  # a 1 or a 0 for each hand

    @property
    def hands(self) -> list[Hand]:
        """The player's hands as they ended, without their stakes."""
        written = (self.cards.split(_BETWEEN_HANDS), self.from_split, self.outcomes.split(_BETWEEN_HANDS))
        return [
            Hand(_cards(cards), from_split=split == "1", outcome=Outcome(outcome))
            for cards, split, outcome in zip(*written, strict=True)
        ]

    @property
    def dealer_hand(self) -> Hand:
        return Hand(_cards(self.dealer))

    def mistakes(self, standard: Standard) -> tuple[int, Cents]:
        """Return the number of mistakes by this standard, and their cost."""
        if standard == "basic":
            return self.basic_mistakes, self.basic_cost
        return self.perfect_mistakes, self.perfect_cost


def summarise(round_: Round, player: PlayerId, at: int, scope: Scope) -> Summary:
    """Sum up a player's part in a round, without grading it."""
    table = round_.table
    spots = table.spots_of(player)
    hands = [hand for spot in spots for hand in spot.hands]
    actions = [
        absence(step) or step.event.action
        for step in round_.steps
        if isinstance(step.event, Acted) and step.event.player == player
    ]
    return Summary(
        *(player, at, round_.table_id, table.seq, scope, round_.shoe, table.round),
        spots=len(spots),
        bet=sum(spot.bet for spot in spots),
        staked=sum(spot.staked for spot in spots),
        net=sum(spot.net for spot in spots),
        side_bet=sum(spot.side_staked for spot in spots),
        side_net=sum(spot.side_net for spot in spots),
        pushed=all(hand.outcome is Outcome.PUSH for hand in hands) and not any(spot.main_net for spot in spots),
        blackjacks=sum(hand.blackjack for hand in hands),
        splits=len(hands) - len(spots),
        doubles=sum(hand.doubles > 0 for hand in hands),
        decisions=sum(isinstance(action, Action) for action in actions),
        cards=_BETWEEN_HANDS.join(" ".join(hand.cards) for hand in hands),
        dealer=" ".join(table.dealer.cards),
        actions=" ".join(actions),
        outcomes=_BETWEEN_HANDS.join(str(hand.outcome) for hand in hands),
        from_split="".join(f"{hand.from_split:d}" for hand in hands),
    )


def _cards(written: str) -> tuple[Card, ...]:
    return tuple(map(Card, written.split()))
