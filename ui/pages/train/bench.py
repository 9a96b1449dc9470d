"""Where every drill is played: the real felt, with a score, the controls and the coach in the console's places."""

from engine.game.cards import card_name
from engine.game.table import Table
from engine.house.pace import FACTORS
from ui.console.coach_box import CoachBox
from ui.console.settings import sound_button
from ui.felt.felt import Felt
from ui.felt.frame import TABLE_STYLES, Frame
from ui.felt.place import Place
from ui.kit.node import Node, link
from ui.server.site import Site


class Bench:
    """Put the buttons in `controls`, and anything that lies over the felt in `stage`."""

    def __init__(self, site: Site, title: str) -> None:
        self.frame = frame = Frame(site, title, "/train", (*TABLE_STYLES, "count", "drill"), fixed=True)
        frame.root.classes("bench")
        self._step = self._cues = 0
        with frame.main:
            with Node("stage") as self.stage:
                self.felt = Felt(frame.deck, linked=False)
            with Node("console"):
                with Node("purse"):
                    Node("eyebrow", title)
                    self.score = Node("balance", "", data_testid="score")
                self.controls = Node("controls")
                self.coach = CoachBox()
                self.coach.title.set(data_testid="verdict")
                self.tally = self.coach.aside.set(data_testid="accuracy")
            self._live = Node("unseen", "", aria_live="polite")
        with frame.corner:
            sound_button(frame)
            link("", "/train", "button icon close", aria_label="Leave the drill", title="Leave the drill")

    def lay(self, table: Table) -> None:
        places = [Place(spot.number, spot) for spot in table.spots]
        self.felt.draw(table, places, moving=bool(FACTORS[self.frame.speed]))

    def ask(self, table: Table, words: str, spoken: str = "") -> None:
        """Lay the table for a question, and read both out."""
        self.lay(table)
        self.felt.message.set_text(words)
        hands = {"Dealer": table.dealer.cards, "You": [card for spot in table.spots for card in spot.hands[0].cards]}
        cards = [f"{who}: {', '.join(map(card_name, held))}." for who, held in hands.items() if held]
        self.speak(" ".join([*cards, spoken, words]))

    def speak(self, words: str) -> None:
        self._live.set_text(words)

    def phase(self, phase: str) -> None:
        self._step += 1
        self.felt.set(data_phase=phase, data_step=self._step)

    def cue(self, sound: str) -> None:
        self._cues += 1
        self.felt.set(data_cue=f"{sound} {self._cues}")

    def say(self, words: str, right: bool | None = None) -> None:
        """With `right`, the words are about an answer."""
        self.coach.title.set_text({None: "Coach", True: "✓ Right", False: "✗ Wrong"}[right])
        self.coach.set(data_right=right or None).tell(words, mistake=right is False)
