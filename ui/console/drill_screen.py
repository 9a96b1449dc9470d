"""Where every drill is played: the real felt, with a score, the controls and the coach in the console's places."""

from nicegui import binding, ui

from engine.game.cards import card_name
from engine.game.table import Table
from engine.house.play.pace import FACTORS
from engine.house.training.trainer import Trainer
from ui.console.coach_box import CoachBox
from ui.console.settings import sound_button
from ui.felt.felt import Felt
from ui.felt.place import Place
from ui.kit.elements import bind_attribute, box, link, set_attributes
from ui.site.frame import TABLE_STYLES, Frame
from ui.site.site import Site

_VERDICTS = {None: "Coach", True: "✓ Right", False: "✗ Wrong"}


@binding.bindable_dataclass
class DrillState:
    """What a drill is showing besides its cards and its controls."""

    score: str = ""
    tally: str = ""
    caption: str = ""  # on the felt
    title: str = _VERDICTS[None]  # over the coach's words
    words: str = ""  # the coach's
    right: bool | None = None  # whether the answer that the coach's words are about was right
    spoken: str = ""  # for a screen reader
    cover: str | None = None  # what lies over the felt: "lesson", "plays", "result" or "tray"


class DrillScreen:
    """Builds a drill's page. Put the buttons in `controls`, and anything that lies over the felt in `stage`."""

    def __init__(self, site: Site, title: str, *, styles: tuple[str, ...] = (), back: str = "/train") -> None:
        self.frame = frame = Frame(site, title, back, (*TABLE_STYLES, "count", "drill", *styles), fixed=True)
        self.trainer = Trainer(site.house, site.jobs, site.historian, frame.player)
        self.shown = shown = DrillState()
        self._step = self._cues = 0
        bind_attribute(frame.root.classes("drill-screen"), "data_cover", shown, "cover")
        with frame.main:
            with box("stage") as self.stage:
                self.felt = Felt(frame.deck, linked=False)
                self.felt.message.bind_text_from(shown, "caption")
            with box("console"):
                with box("purse") as self.purse:
                    ui.label(title).classes("eyebrow")
                    ui.label().classes("balance").props("data-testid=score").bind_text_from(shown, "score")
                self.controls = box("controls")
                self._build_coach()
            ui.label().classes("unseen").props("aria-live=polite").bind_text_from(shown, "spoken")
        with frame.corner:
            sound_button(frame)
            link("", back, "button icon close", aria_label="Leave", title="Leave")

    def lay(self, table: Table) -> None:
        places = [Place(spot.number, spot) for spot in table.spots]
        self.felt.draw(table, places, moving=bool(FACTORS[self.frame.speed]))

    def ask(self, table: Table, words: str, spoken: str = "") -> None:
        """Lay the table for a question, and read both out."""
        self.lay(table)
        hands = {"Dealer": table.dealer.cards, "You": [card for spot in table.spots for card in spot.hands[0].cards]}
        cards = [f"{who}: {', '.join(map(card_name, held))}." for who, held in hands.items() if held]
        self.shown.caption, self.shown.spoken = words, " ".join([*cards, spoken, words])

    def phase(self, phase: str) -> None:
        self._step += 1
        set_attributes(self.felt, data_phase=phase, data_step=self._step)

    def cue(self, sound: str) -> None:
        self._cues += 1
        set_attributes(self.felt, data_cue=f"{sound} {self._cues}")

    def say(self, words: str, right: bool | None = None, title: str = "") -> None:
        """Have the coach speak. With `right`, the words are a verdict on an answer."""
        self.shown.words, self.shown.right, self.shown.title = words, right, title or _VERDICTS[right]

    def _build_coach(self) -> None:
        shown, coach = self.shown, CoachBox()
        set_attributes(coach.title, data_testid="verdict").bind_text_from(shown, "title")
        set_attributes(coach.aside, data_testid="accuracy").bind_text_from(shown, "tally")
        coach.words.bind_text_from(shown, "words")
        bind_attribute(coach, "data_right", shown, "right", lambda right: right or None)
        bind_attribute(coach, "data_mistake", shown, "right", lambda right: right is False or None)
