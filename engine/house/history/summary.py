"""One player's part in a finished round, summed up as a row of the index."""

from enum import StrEnum
from itertools import zip_longest
from typing import NamedTuple

from engine.analysis.coach.advice import Standard
from engine.analysis.strategy.chart import Section
from engine.game.actions import Action
from engine.game.bonuses import Bonus
from engine.game.cards import Card
from engine.game.events import Acted, Outcome, PlayerId
from engine.game.games import GameName
from engine.game.hand import Hand
from engine.game.money import Cents
from engine.game.payouts import Finish
from engine.game.table import Table
from engine.house.history.rounds import Round, absence
from engine.house.store.purses import Scope
from engine.house.store.tables import TableId

_BETWEEN_HANDS = " | "
_BONUSES = {str(bonus): bonus for bonus in Bonus}


class Manner(StrEnum):
    """What sets an action apart from the usual one of its name."""

    USUAL = "-"
    FREE = "f"
    DOUBLED = "d"  # the hand had been, so that a surrender is a rescue and a double a redouble

    @classmethod
    def of(cls, after: Table, acted: Acted) -> "Manner":
        """Return the manner of an action, given the table as it stood just after."""
        if acted.token:
            return cls.FREE
        earlier_doubles = after.spot(acted.spot).hands[acted.hand].doubles - (acted.action is Action.DOUBLE)
        return cls.DOUBLED if earlier_doubles else cls.USUAL


class Mistake(NamedTuple):
    """A wrong choice. The fields are the columns of `history_mistakes`, in order."""

    player: PlayerId
    standard: Standard
    at: int  # this and `seq` are its round's
    table_id: TableId
    seq: int
    move: int  # its own seq
    scope: Scope
    game: GameName
    section: Section | None  # with the next two, its square. Insurance has none
    row: int | None
    upcard: int | None
    cost: Cents
    off_chart: bool  # or else it missed a plan's deviation, or an exception that perfect play makes


class Summary(NamedTuple):
    """The fields are the columns of `history_rounds`, in order."""

    player: PlayerId
    at: int
    table_id: TableId
    seq: int
    scope: Scope
    shoe: int
    round: int
    game: GameName
    spots: int
    bet: Cents  # on all of the spots, before any double, split or insurance
    staked: Cents  # with those, and without side bets
    tokens: Cents  # the house's free bets
    net: Cents  # side bets included
    side_bet: Cents
    side_net: Cents
    pushed: bool  # every hand tied, and no insurance was won or lost
    blackjacks: int
    splits: int
    doubles: int
    decisions: int
    finish: Finish  # the dealer's
    expected: float | None = None  # the cents that the main bets were worth as they were played; None until graded
    side_expected: float = 0  # the same for the side bets
    side_variance: float = 0  # of their result, in cents squared
    blackjack_chance: float | None = None  # of each spot
    bust_chance: float | None = None  # of the dealer, who may have had no hand to play out
    basic_mistakes: int = 0
    basic_cost: Cents = 0
    perfect_mistakes: int = 0
    perfect_cost: Cents = 0
    cards: str = ""
    dealer: str = ""
    actions: str = ""
    outcomes: str = ""
    from_split: str = ""  # a 1 or a 0 for each hand
    bonuses: str = ""  # the one that each hand was paid, if any hand was
    manners: str = ""  # a `Manner` for each action

    @property
    def hands(self) -> list[Hand]:
        """The player's hands as they ended, without their stakes."""
        held, outcomes, bonuses = (each.split(_BETWEEN_HANDS) for each in (self.cards, self.outcomes, self.bonuses))
        return [
            Hand(_cards(cards), from_split=split == "1", outcome=Outcome(outcome), bonus=_BONUSES.get(bonus))
            for cards, split, outcome, bonus in zip_longest(held, self.from_split, outcomes, bonuses, fillvalue="")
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
    actions, manners = [], []
    for step in round_.steps:
        if isinstance(step.event, Acted) and step.event.player == player:
            actions.append(absence(step) or step.event.action)
            manners.append(Manner.of(step.table, step.event))
    bonuses = [hand.bonus or "-" for hand in hands] if any(hand.bonus for hand in hands) else []
    return Summary(
        *(player, at, round_.table_id, table.seq, scope, round_.shoe, table.round),
        game=table.rules.game,
        spots=len(spots),
        bet=sum(spot.bet for spot in spots),
        staked=sum(spot.staked for spot in spots),
        tokens=sum(hand.tokens for hand in hands),
        net=sum(spot.net for spot in spots),
        side_bet=sum(spot.side_staked for spot in spots),
        side_net=sum(spot.side_net for spot in spots),
        pushed=all(hand.outcome is Outcome.PUSH for hand in hands) and not any(spot.main_net for spot in spots),
        blackjacks=sum(hand.blackjack for hand in hands),
        splits=len(hands) - len(spots),
        doubles=sum(hand.doubles > 0 for hand in hands),
        decisions=sum(isinstance(action, Action) for action in actions),
        finish=table.finish,
        cards=_BETWEEN_HANDS.join(" ".join(hand.cards) for hand in hands),
        dealer=" ".join(table.dealer.cards),
        actions=" ".join(actions),
        outcomes=_BETWEEN_HANDS.join(str(hand.outcome) for hand in hands),
        from_split="".join(f"{hand.from_split:d}" for hand in hands),
        bonuses=_BETWEEN_HANDS.join(bonuses),
        manners="".join(manners),
    )


def _cards(written: str) -> tuple[Card, ...]:
    return tuple(map(Card, written.split()))
