"""`/shoe/FINGERPRINT`: a live shoe's promise, and a retired shoe's proof."""

from collections.abc import Sequence

from nicegui import ui

from engine.game.cards import card_name
from engine.game.events import ShoeRetired
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.game.table import Step
from engine.house.history.audit import Audit, Drawn, Run, ShoeStory, story
from engine.house.house import NewShoe
from ui.felt.frame import Frame
from ui.kit.buttons import button
from ui.kit.forms import Problem
from ui.kit.node import Node, link
from ui.pages.history.rounds import replay_path
from ui.server.site import Site
from ui.words import history as history_words
from ui.words import rulebook
from ui.words.numbers import counted

_PROMISE = (
    "Before the first card, the house drew a random secret, which fixes the order of the whole shoe. "
    "The table showed that secret’s fingerprint, and no other secret can be found that has the same one."
)
_LIMITS = (
    "This proves that the order was fixed before you bet, and that no card was swapped. "
    "It does not prove that whoever runs this server could not look at the order, or choose among shoes beforehand."
)
_SET_DEAL = "This shoe starts with cards that were chosen, not shuffled. The fingerprint does not cover that choice."


def register(site: Site) -> None:
    @ui.page("/shoe/{fingerprint}", response_timeout=30)
    async def page(fingerprint: str) -> None:
        wanted = fingerprint.strip().lower()
        ShoePage(site, wanted, await site.historian.read(story, wanted, site.player()))


class ShoePage:
    def __init__(self, site: Site, fingerprint: str, found: ShoeStory | None) -> None:
        self._house, self._fingerprint, self._client = site.house, fingerprint, ui.context.client
        own = site.house.table(site.player())
        mine = own.fingerprint == fingerprint  # a newcomer's is not stored yet
        title = f"Shoe {fingerprint[:8]}" if found or mine else "No such shoe"
        self._frame = frame = Frame(site, title, "/history", ("shoe",))
        if mine:
            self._client.on_delete(site.house.watch(frame.player, self._hear))
        with frame.main:
            if found and found.audit:
                self._retired(found, found.audit)
            elif found:
                self._live(found.opened.rules, set_deal=found.opened.set_deal, mine=mine)
            elif mine:
                self._live(own.rules, set_deal=own.set_deal, mine=True)
            else:
                ui.status_code(404)
                Node("lead", _UNKNOWN, tag="p")
            with Node("row-of"):
                for name, other in (("Earlier", found and found.previous), ("Later", found and found.following)):
                    if isinstance(other, str):
                        link(f"{name} shoe", f"/shoe/{other}", "button")
                link("Your table", "/", "button quiet")
                link("Your history", "/history", "button quiet")

    def _live(self, rules: Rules, *, set_deal: bool, mine: bool) -> None:
        Node("lead", " · ".join([rulebook.decks(rules), *["Set deal"] * set_deal]), tag="p")
        with Node("panel proof", tag="section"):
            Node("verdict", "Still in play", tag="h2", data_testid="verdict")
            Node("", _PROMISE, tag="p")
            _code("Fingerprint", self._fingerprint)
            Node("", "Keep a copy. When the shoe is retired, this page gives the secret and every card.", tag="p")
            if set_deal:
                Node("", _SET_DEAL, tag="p")
            if mine:
                with Node("row-of"):
                    button("Retire it now and check it", self._retire, "primary", data_testid="retire")
                self._problem = Problem()

    def _retired(self, found: ShoeStory, audit: Audit) -> None:
        facts = [rulebook.decks(found.opened.rules), *["Set deal"] * found.opened.set_deal]
        facts += [f"shuffled {history_words.when(found.at, self._house.now()).replace('Today', 'today')}"]
        Node("lead", " · ".join([*facts, counted(len(audit.runs), "round")]), tag="p")
        drawn, misdealt = audit.drawn, audit.misdealt
        fair = audit.sealed and not misdealt
        with Node("panel proof", tag="section", data_fair=str(fair).lower()):
            Node(
                "verdict", "Dealt as promised" if fair else "This shoe fails the check", tag="h2", data_testid="verdict"
            )
            Node("", _PROMISE, tag="p")
            _code("Fingerprint", self._fingerprint)
            _code("Secret", audit.secret)
            with Node("checks", tag="ul"):
                _check(
                    audit.sealed,
                    f"The SHA-256 hash of the secret’s 32 bytes {'is' if audit.sealed else 'is not'} the fingerprint.",
                )
                matched = f"{len(drawn) - len(misdealt):,} of the {counted(len(drawn), 'card')} dealt"
                _check(not misdealt, f"{matched} match the secret’s order." if drawn else "No card was dealt.")
            if found.opened.set_deal:
                Node(
                    "", f"{_SET_DEAL} They were: {', '.join(map(card_name, audit.stack))}.", tag="p", data_testid="set"
                )
            if fair:
                Node("field-help", _LIMITS, tag="p")
        self._order(found, audit)

    def _order(self, found: ShoeStory, audit: Audit) -> None:
        drawn, size = audit.drawn, len(audit.order)
        with Node("panel", tag="section"):
            Node("", "The whole order", tag="h2")
            yours = sum(card.mine for card in drawn)
            notes = [f"Your {counted(yours, 'card')} {'is' if yours == 1 else 'are'} raised and marked."] * bool(yours)
            notes += [f"The shoe ran out, and {counted(len(drawn) - size, 'card')} came from a refill."] * (
                len(drawn) > size
            )
            Node("lead", " ".join(["In the order that they left the shoe.", *notes]), tag="p")
            with Node("runs", data_testid="order"):
                for run in audit.runs:
                    self._run(found, run, size)
            if rest := audit.order[len(drawn) :]:
                Node("", f"Never dealt: {counted(len(rest), 'card')}", tag="h3")
                with Node("run-cards undealt", data_testid="undealt"):
                    for card in rest:
                        self._frame.deck.image(card)

    def _run(self, found: ShoeStory, run: Run, size: int) -> None:
        with Node("run"):
            if run.seq is None:
                Node("run-name", f"Round {run.round:,}")
            else:
                link(f"Round {run.round:,}", replay_path(found.table_id, run.seq), "run-name", title="Replay it")
            with Node("run-cards"):
                for card in run.cards:
                    self._card(card, refill=card.position >= size)

    def _card(self, card: Drawn, *, refill: bool) -> None:
        wrong = card.dealt != card.promised
        notes = ["yours"] * card.mine + ["the dealer’s"] * card.dealers + ["from the refill"] * refill
        notes += [f"but the table dealt the {card_name(card.dealt)}"] * wrong
        self._frame.deck.image(
            card.promised,
            title=", ".join([f"Card {card.position + 1}", *notes]),
            data_mine=card.mine or None,
            data_wrong=wrong or None,
        )

    def _retire(self) -> None:
        table = self._house.table(self._frame.player)
        try:
            if table.in_round:
                raise Refused("Finish the round at your table first: the rest of it is still in this shoe.")
            if table.fingerprint == self._fingerprint:
                if not table.dealt:
                    raise Refused("No card has been dealt from this shoe yet, so there is nothing to check.")
                self._house.submit(self._frame.player, NewShoe(table.rules))
        except Refused as refusal:
            self._problem.set_text(str(refusal))

    def _hear(self, steps: Sequence[Step]) -> None:
        if any(isinstance(step.event, ShoeRetired) for step in steps):
            with self._client:
                ui.navigate.reload()


def _code(name: str, value: str) -> None:
    with Node():
        Node("eyebrow", name)
        Node("hex", value, tag="code", data_testid=name.lower())


def _check(passed: bool, sentence: str) -> None:
    Node("", sentence, tag="li", data_passed=str(passed).lower())


_UNKNOWN = (
    "No shoe here has that fingerprint, which is 64 letters and digits long. A shoe is forgotten when its player "
    "erases their history, or leaves a new table without ever betting."
)
