"""A player's controls: balance, bets, moves and coach. The private table, the phone and the touch screen share it."""

from engine.game.actions import Action
from engine.game.money import dollars
from ui.console.actions import ActionButtons
from ui.console.bets import BetControls
from ui.console.bound import BoundCoaching, BoundVisit
from ui.console.coach_panel import CoachPanel
from ui.console.notices import notices
from ui.kit.buttons import Press
from ui.kit.island import Island
from ui.kit.node import Node
from ui.site.frame import Frame


class Console(Node):
    """Shows a visit's balance, controls and coach. A page adds its own buttons to `controls` or `bets.buttons`."""

    def __init__(self, frame: Frame, visit: BoundVisit) -> None:
        super().__init__("console seated")
        site, self._visit = frame.site, visit
        historian = site.historian if visit.house is site.house else None
        self.coaching = BoundCoaching(visit, site.jobs, historian, lambda: frame.preferences)
        self.bind_attribute_from("data_betting", visit, "offer", lambda offer: offer.round is not None or None)
        with self:
            with Island():
                notices(visit)
            with Node("purse") as self.purse:
                Node("eyebrow", "Balance")
                Node("balance", data_testid="balance").bind_text_from(visit, "balance", dollars)
            with Node("controls", role="group", aria_label="Controls", tabindex=-1) as self.controls:
                self.bets = BetControls(visit)
                with Island():
                    actions = ActionButtons(self._act).bind_to(visit, self.coaching)
                self._rebuy_button()
            with Island():
                self.coach = CoachPanel(self.coaching)
        actions.bind_visibility_from(visit, "offer", lambda offer: offer.playing)

    def _rebuy_button(self) -> None:
        visit = self._visit
        rebuy = Press("", lambda _: visit.attempt(visit.rebuy), "primary wide", "B", data_testid="rebuy")
        rebuy.set(data_resting=True)
        rebuy.bind_offer_from(visit, "offer", lambda offer: offer.rebuy or None)
        rebuy.bind_visibility_from(visit, "offer", lambda offer: offer.rebuy > 0)
        rebuy.bind_text_from(visit, "offer", lambda offer: f"Take a new bankroll of {dollars(offer.rebuy)}")

    def _act(self, prompt: int, action: Action) -> None:
        self._visit.attempt(lambda: self._visit.act(prompt, action))
