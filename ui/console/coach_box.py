"""The box that shows the coach's words: at the table, in a replay and in a drill."""

from engine.analysis.coach.advice import Advice
from engine.game.actions import Action
from engine.game.money import dollars
from ui.console.values import SPLIT_NOTE, ValueBars, on_stake
from ui.kit.island import Island
from ui.kit.node import Node


class CoachBox(Node):
    def __init__(self) -> None:
        super().__init__("coach", role="region", aria_label="Coach", data_testid="coach")
        with self, Island():
            self.body = Node("coach-text", tabindex=0, role="group", aria_label="What the coach says")
        with self.body:
            with Node("coach-head"):
                self.title = Node("eyebrow", "Coach")
                self.aside = Node("tally")
            self._bars = ValueBars().set_visibility(False)
            with Node("coach-words", role="status"):
                self.about = Node("about", tag="b")
                self.words = Node(tag="span", data_testid="advice")
                self.rule = Node("broken-rule", tag="span", data_testid="broken-rule")

    def show_values(self, advice: Advice, best: Action) -> None:
        bet = advice.position.bet
        staked = bet * 2**advice.position.decision.doubles
        self.title.set_text(f"{'About' if advice.approximate else 'Worth'} on {dollars(staked)}")
        self._bars.draw(advice.values, on_stake(bet), best, doubled=advice.position.decision.doubles > 0)
        self._bars.set(title=SPLIT_NOTE if Action.SPLIT in advice.values else None)

    def hide_values(self) -> None:
        self.title.set_text("Coach")
        self._bars.set_visibility(False)

    def tell(self, words: str, *, mistake: bool = False) -> None:
        self.words.set_text(words)
        self.set(data_mistake=mistake or None)
