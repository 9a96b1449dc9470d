"""What a replay says about each of its moments."""

from collections.abc import Callable, Collection

from engine.analysis.coach.advice import Grade
from engine.game import events as e
from engine.game.actions import Action
from engine.game.events import PlayerId
from engine.game.money import dollars
from engine.game.side_bets import SIDE_BET_NAMES
from engine.game.table import Step
from engine.house.history.rounds import absence
from ui.words import results
from ui.words.history import cost_of
from ui.words.narration import narration
from ui.words.numbers import counted
from ui.words.reasons import DOING

_ABSENCES = {None: "", "timeout": "timed out, and ", "left": "had left, and so "}
_DID = {
    Action.HIT: "hit",
    Action.STAND: "stood",
    Action.DOUBLE: "doubled",
    Action.SPLIT: "split",
    Action.SURRENDER: "surrendered",
    Action.INSURE: "insured",
    Action.EVEN_MONEY: "took even money",
    Action.DECLINE: "declined",
}


def caption(step: Step, me: PlayerId, name: Callable[[PlayerId], str]) -> str:
    """Return the words on the felt for a step, or an empty string where the cards say it all."""

    def who(player: PlayerId) -> str:
        return "You" if player == me else name(player)

    match event := step.event:
        case e.RoundStarted():
            spots = step.table.spots_of(me)
            bet, sides = dollars(sum(spot.bet for spot in spots)), sum(spot.side_staked for spot in spots)
            return f"You bet {bet}, and {dollars(sides)} on the side" if sides else f"You bet {bet}"
        case e.SideBetSettled(player) if player == me:
            return narration(step, me, name).removesuffix(".")
        case e.SideBetSettled(player):
            return f"{who(player)} {'wins' if event.line else 'loses'} {SIDE_BET_NAMES[event.bet]}"
        case e.Acted(player):
            return f"{who(player)} {_ABSENCES[absence(step)]}{_DID[event.action]}"
        case e.Left(player):
            return f"{who(player)} left the table"
        case e.Peeked():
            return "The dealer peeks: no blackjack"
        case e.Refilled():
            return "The cards ran out, and more were shuffled in"
        case e.RoundEnded():
            return results.round_result(step.table, me)
    return ""


def choice(action: Action, grade: Grade | None) -> str:
    """Return the words on the felt for a choice, with its grade if that is known."""
    if not grade:
        return f"You {_DID[action]} here"
    judged = f"{DOING[grade.better].capitalize()} was better" if grade.better else "Right"
    return f"You {_DID[action]} here · {judged}"


def summing_up(grades: Collection[Grade]) -> str:
    """Return what the coach says of the round as a whole."""
    if not grades:
        return "You made no choice in this round."
    costs = [grade.cost for grade in grades if grade.better]
    verdict = cost_of(len(costs), sum(costs)) if costs else "No mistakes"
    return f"You made {counted(len(grades), 'choice')} in this round. {verdict}."
