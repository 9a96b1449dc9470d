"""`/shoe/FINGERPRINT`: the fingerprint of a shoe in play, and the proof that a retired one was dealt fairly."""

from collections.abc import Sequence

from nicegui import ui

from engine.game.cards import card_name
from engine.game.events import ShoeRetired
from engine.game.refusal import Refused
from engine.game.table import Step
from engine.house.history.audit import Audit, DrawnCard, RoundCards, ShoeDetails
from engine.house.history.record import Record
from ui.kit.buttons import button
from ui.kit.elements import box, heading, link, paragraph, tagged
from ui.kit.following import while_open
from ui.kit.forms import Problem
from ui.pages.history.rounds import replay_path
from ui.site.frame import Frame
from ui.site.site import Site
from ui.words import history as history_words
from ui.words.numbers import counted

_PROMISE = (
    "Before the first card, the house drew a random secret, which fixes the order of the whole shoe. "
    "From then on, pressing the shoe on the table showed that secret’s fingerprint. "
    "No other secret can be found that has the same one."
)
_LIMITS = (
    "This proves that the order was fixed before you bet, and that no card was swapped. "
    "It does not prove that whoever runs this server could not look at the order, or choose among shoes beforehand."
)
_SET_DEAL = "This shoe starts with cards that were chosen, not shuffled. The fingerprint does not cover that choice."
_UNKNOWN = (
    "No shoe here has that fingerprint, which is 64 letters and digits long. A shoe is forgotten when its player "
    "erases their history."
)


def register(site: Site) -> None:
    @ui.page("/shoe/{fingerprint}", response_timeout=30)
    async def page(fingerprint: str) -> None:
        record = Record(site.house, site.historian, site.player())
        if found := await record.shoe(fingerprint.strip().lower()):
            ShoePage(site, record, found)
            return
        ui.status_code(404)
        with Frame(site, "No such shoe", "/history").main:
            paragraph(_UNKNOWN, "lead")
            _links(None, None)


class ShoePage:
    def __init__(self, site: Site, record: Record, found: ShoeDetails) -> None:
        self._record, self._fingerprint, self._client = record, found.opened.fingerprint, ui.context.client
        self._frame = frame = Frame(site, f"Shoe {self._fingerprint[:8]}", "/history", ("shoe",))
        with frame.main:
            paragraph(history_words.shoe_facts(found, site.house.now()), "lead")
            if found.audit:
                self._proof(found, found.audit)
                self._order(found, found.audit)
            else:
                self._promise(found)
            _links(found.previous, found.following)

    def _promise(self, found: ShoeDetails) -> None:
        with box("panel proof", tag="section"):
            heading("Still in play", "verdict", data_testid="verdict")
            paragraph(_PROMISE)
            _code("Fingerprint", self._fingerprint)
            paragraph("Keep a copy. When the shoe is retired, this page gives the secret and every card.")
            if found.opened.set_deal:
                paragraph(_SET_DEAL)
            if found.table_id == self._frame.player:
                with ui.row():
                    button("Retire it now and check it", self._retire, "primary", data_testid="retire")
                self._problem = Problem()
                while_open(self._frame.site.house.subscribe(found.table_id, self._hear))

    def _proof(self, found: ShoeDetails, audit: Audit) -> None:
        drawn, misdealt = audit.drawn, audit.misdealt
        with box("panel proof", tag="section", data_fair=audit.fair):
            verdict = "Dealt as promised" if audit.fair else "This shoe fails the check"
            heading(verdict, "verdict", data_testid="verdict")
            paragraph(_PROMISE)
            _code("Fingerprint", self._fingerprint)
            _code("Secret", audit.secret)
            with box("checks", tag="ul"):
                is_or_not = "is" if audit.sealed else "is not"
                _check(audit.sealed, f"The SHA-256 hash of the secret’s 32 bytes {is_or_not} the fingerprint.")
                matched = f"{len(drawn) - len(misdealt):,} of the {counted(len(drawn), 'card')} dealt"
                _check(not misdealt, f"{matched} match the secret’s order." if drawn else "No card was dealt.")
            if found.opened.set_deal:
                chosen = ", ".join(map(card_name, audit.stack))
                paragraph(f"{_SET_DEAL} They were: {chosen}.", data_testid="set")
            if audit.fair:
                paragraph(_LIMITS, "field-help")

    def _order(self, found: ShoeDetails, audit: Audit) -> None:
        drawn, size = audit.drawn, len(audit.order)
        with box("panel", tag="section"):
            heading("The whole order")
            yours = sum(card.mine for card in drawn)
            notes = ["In the order that they left the shoe."]
            if yours:
                notes.append(f"Your {counted(yours, 'card')} {'is' if yours == 1 else 'are'} raised and marked.")
            if len(drawn) > size:
                notes.append(f"The shoe ran out, and {counted(len(drawn) - size, 'card')} came from a refill.")
            paragraph(" ".join(notes), "lead")
            with box("runs", data_testid="order", data_marked=bool(yours) or None):
                for run in audit.runs:
                    self._run(found, run, size)
            if rest := audit.order[len(drawn) :]:
                heading(f"Never dealt: {counted(len(rest), 'card')}", level=3)
                with box("run-cards undealt", data_testid="undealt"):
                    for card in rest:
                        self._frame.deck.image(card)

    def _run(self, found: ShoeDetails, run: RoundCards, size: int) -> None:
        with box("run"):
            if run.seq is None:
                ui.label(f"Round {run.round:,}").classes("run-name")
            else:
                link(f"Round {run.round:,}", replay_path(found.table_id, run.seq), "run-name", title="Replay it")
            with box("run-cards"):
                for card in run.cards:
                    self._card(card, refill=card.position >= size)

    def _card(self, card: DrawnCard, *, refill: bool) -> None:
        wrong = card.dealt != card.promised
        notes = {
            f"Card {card.position + 1}": True,
            "yours": card.mine,
            "the dealer’s": card.dealers,
            "from the refill": refill,
            f"but the table dealt the {card_name(card.dealt)}": wrong,
        }
        title = ", ".join(note for note, holds in notes.items() if holds)
        self._frame.deck.image(card.promised, title=title, data_mine=card.mine or None, data_wrong=wrong or None)

    def _retire(self) -> None:
        try:
            self._record.retire_shoe(self._fingerprint)
        except Refused as refusal:
            self._problem.set_text(str(refusal))

    def _hear(self, steps: Sequence[Step]) -> None:
        if any(isinstance(step.event, ShoeRetired) for step in steps):
            with self._client:
                ui.navigate.reload()


def _code(name: str, value: str) -> None:
    with box():
        ui.label(name).classes("eyebrow")
        tagged("code", value, "hex", translate="no", data_testid=name.lower())


def _check(passed: bool, sentence: str) -> None:
    with box(tag="li", data_passed=passed):
        tagged("span", "✓" if passed else "✗", "check", role="img", aria_label="Passed" if passed else "Failed")
        tagged("span", sentence)


def _links(earlier: str | None, later: str | None) -> None:
    with ui.row():
        for name, fingerprint in (("Earlier shoe", earlier), ("Later shoe", later)):
            if fingerprint:
                link(name, f"/shoe/{fingerprint}", "button")
        link("Your table", "/", "button quiet")
        link("Your history", "/history", "button quiet")
