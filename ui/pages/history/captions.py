"""What a replay says about each of its moments."""

from collections.abc import Callable, Collection

from engine.analysis.coach.advice import Grade
from engine.game import events as e
from engine.game.actions import Action, is_free
from engine.game.events import PlayerId
from engine.game.money import dollars
from engine.game.side_bets import SIDE_BET_NAMES
from engine.game.table import Step
from engine.house.history.rounds import Move, absence
from engine.house.history.summary import Manner
from ui.words import results
from ui.words.history import cost_of
from ui.words.narration import side_result
from ui.words.numbers import counted
from ui.words.reasons import doing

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
_DID_OTHERWISE = {
    (Action.DOUBLE, Manner.FREE): "doubled for free",
    (Action.SPLIT, Manner.FREE): "split for free",
    (Action.DOUBLE, Manner.DOUBLED): "redoubled",
    (Action.SURRENDER, Manner.DOUBLED): "rescued",
}


def _did(action: Action, manner: Manner) -> str:
    return _DID_OTHERWISE.get((action, manner), _DID[action])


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
            return side_result(step.table, event)
        case e.SideBetSettled(player):
            return f"{who(player)} {'wins' if event.line else 'loses'} {SIDE_BET_NAMES[event.bet]}"
        case e.Acted(player):
            return f"{who(player)} {_ABSENCES[absence(step)]}{_did(event.action, Manner.of(step.table, event))}"
        case e.Left(player):
            return f"{who(player)} left the table"
        case e.Peeked():
            return "The dealer peeks: no blackjack"
        case e.Refilled():
            return "The cards ran out, and more were shuffled in"
        case e.RoundEnded():
            return results.round_result(step.table, me)
    return ""


def choice(move: Move, grade: Grade | None) -> str:
    """Return the words on the felt for a choice, with its grade if that is known."""
    rules, decision = move.position.rules, move.position.decision
    usual = Manner.DOUBLED if decision.doubles else Manner.USUAL
    did = f"You {_did(move.action, Manner.FREE if is_free(rules, decision, move.action) else usual)} here"
    if not grade:
        return did
    better = grade.better and doing(doubled=decision.doubles > 0)[grade.better]
    return f"{did} · {f'{better.capitalize()} was better' if better else 'Right'}"


def summing_up(grades: Collection[Grade]) -> str:
    """Return what the coach says of the round as a whole."""
    if not grades:
        return "You made no choice in this round."
    costs = [grade.cost for grade in grades if grade.better]
    verdict = cost_of(len(costs), sum(costs)) if costs else "No mistakes"
    return f"You made {counted(len(grades), 'choice')} in this round. {verdict}."
