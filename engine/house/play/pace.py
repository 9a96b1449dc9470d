"""How long each event takes to show. Screens wait this long, and a turn's clock starts after it."""

from engine.game import events as e
from engine.game.actions import Action
from engine.game.table import Step
from engine.house.play.bots import is_bot
from engine.house.store.players import Speed

FACTORS: dict[Speed, float] = {"relaxed": 1.5, "normal": 1, "fast": 0.5, "instant": 0}
DEALER_PACE = 1.75  # a factor too: about two cards a second


def pause_after(step: Step) -> float:
    """Return how many seconds a step takes to show, at normal speed."""
    table, event = step.table, step.event
    match event:
        case e.CardDealt(spot=None) if len(table.dealer.cards) > 1:
            return 0.65
        case e.CardDealt() | e.HoleDealt():
            return 0.2 if len(table.spots) > 3 and not table.dealer.cards[1:] and table.hole is None else 0.32
        case e.HoleShown() | e.Peeked():
            return 0.65
        case e.Asked() if is_bot(table.spot(event.spot).player) and not event.insurance:
            return 0.55
        case e.Acted(action=Action.SPLIT):
            return 0.3
        case e.Settled() | e.InsuranceSettled():
            return 0.25
        case e.SideBetSettled():
            return 1.1 if event.line else 0.15
        case e.Refilled():
            return 0.8
    return 0
