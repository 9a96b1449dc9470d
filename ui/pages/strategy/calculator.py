"""The hand calculator: pick cards, take others out of the shoe, and see what each action is worth."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from nicegui import background_tasks

from engine.analysis.strategy.calculator import NOTHING_OUT, Setup, parse_cards_out
from engine.game.cards import ACE, COUNT_NAMES, RANKS, SUITS, Card, rank_name
from engine.game.hand import Hand
from engine.game.refusal import Refused
from engine.game.rules import Rules
from ui.felt.frame import Frame
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.forms import Choice, Entry, Problem
from ui.kit.node import Node
from ui.pages.strategy.answer import AnswerView, work_out
from ui.words import results

_SPLITS = {1: "No", 2: "Into 2 hands", 3: "Into 3 hands", 4: "Into 4 hands"}


class Calculator(Node):
    def __init__(self, frame: Frame, rules: Rules) -> None:
        super().__init__("calculator", tag="section", id="calculator", aria_label="Hand calculator")
        self._frame = frame
        self.setup = Setup(rules, (Card("Ks"), Card("6h")), Card("Td"))
        self._working = self._drawing = False
        self._upcards: dict[str, Node] = {}
        self._out: dict[int, tuple[Entry, Node]] = {}
        with self:
            with Node("panel picking"):
                self._build_picking()
            with Node("panel answer", data_testid="answer") as self._panel:
                self._answer = AnswerView()
            with Node("panel taking"):
                self._build_taking()
        self.load(self.setup)

    def load(self, setup: Setup) -> None:
        self.setup = setup
        for problem in (self._picking_problem, self._taking_problem):
            problem.set_text("")
        self._draw()
        if not self._working:
            self._working = True
            background_tasks.create(self._work())

    def _build_picking(self) -> None:
        deck = self._frame.deck
        with Node("baize"):
            with Node("laid", role="group", aria_label="Your hand", data_testid="hand"):
                self._hand, self._total = Fan(deck), Node("pill")
            Node("versus", "against")
            with Node("laid", role="group", aria_label="Dealer", data_testid="dealer"):
                self._dealer = Fan(deck)
                Node("pill", "Dealer")
        self._picking_problem = problem = Problem()
        with Node("heading"):
            Node("", "Add to your hand", tag="h3")
            undo = partial(self._change, problem, lambda setup: replace(setup, cards=setup.cards[:-1]))
            clear = partial(self._change, problem, lambda setup: replace(setup, cards=(), hands=1))
            button("Undo", undo, "quiet", data_testid="undo")
            button("Clear", clear, "quiet", data_testid="clear")
        with Node("picker"):
            for rank in RANKS:
                self._pick(Card(rank + "s"), "Add to your hand", f"add-{rank}", partial(self._add, rank))
        Node("", "The dealer’s upcard", tag="h3")
        with Node("picker"):
            for rank in RANKS:
                card = Card(rank + "d")
                self._upcards[rank] = self._pick(card, "Upcard", f"upcard-{rank}", partial(self._turn_up, card))
        help_ = "The first card is the one that was split."
        self._hands = Choice("From a split", _SPLITS, 1, self._split, help_, data_testid="hands")

    def _build_taking(self) -> None:
        with Node("heading"):
            Node("", "Take cards out of the shoe", tag="h3")
            button("Put back", lambda: self.load(replace(self.setup, out=NOTHING_OUT)), "quiet", data_testid="put-back")
        with Node("ranks"):
            for value, (rank, name) in enumerate(zip(RANKS, COUNT_NAMES, strict=False), ACE):
                with Node("rank"):
                    self._pick(Card(rank + "c"), "Take out", f"take-{rank}", partial(self._take_one, value))
                    typed = partial(self._typed, value)
                    label = f"{name.capitalize()} taken out"
                    entry = Entry(label, "0", typed, bare=True, inputmode="numeric", data_testid=f"out-{rank}")
                    self._out[value] = entry, Node("field-help", data_testid=f"left-{rank}")
        self._taking_problem = Problem()

    def _pick(self, card: Card, verb: str, testid: str, on_click: Callable[[], None]) -> Node:
        with button("", on_click, "pick", aria_label=f"{verb}: {rank_name(card)}", data_testid=testid) as pick:
            self._frame.deck.image(card).set(alt="")
        return pick

    def _add(self, rank: str) -> None:
        card = Card(rank + SUITS[len(self.setup.cards) % len(SUITS)])
        self._change(self._picking_problem, lambda setup: setup.draw(card))

    def _turn_up(self, card: Card) -> None:
        self._change(self._picking_problem, lambda setup: replace(setup, upcard=card).checked())

    def _split(self, hands: int) -> None:
        self._change(self._picking_problem, lambda setup: setup.split_into(hands))
        self._hands.set(self.setup.hands)

    def _take_one(self, value: int) -> None:
        self._change(self._taking_problem, lambda setup: setup.take_out(value, setup.out[value - 1] + 1))

    def _typed(self, value: int, text: str) -> None:
        if not self._drawing:
            self._change(self._taking_problem, lambda setup: setup.take_out(value, parse_cards_out(text)))

    def _change(self, problem: Problem, change: Callable[[Setup], Setup]) -> None:
        try:
            self.load(change(self.setup))
        except Refused as refusal:
            problem.set_text(str(refusal))

    def _draw(self) -> None:
        setup, self._drawing = self.setup, True
        hand = Hand(setup.cards, from_split=setup.hands > 1)
        self._hand.lay(setup.cards)
        self._total.set_text(results.total(hand) if setup.cards else "No cards")
        self._dealer.lay([setup.upcard])
        self._hands.set(setup.hands)
        for rank, pick in self._upcards.items():
            pick.set(aria_pressed=str(rank == setup.upcard[0]).lower())
        for (entry, left), out, unseen in zip(self._out.values(), setup.out, setup.unseen, strict=True):
            if not _means(entry.value, out):  # leave the player's own spelling alone while they type
                entry.set(str(out))
            left.set_text(f"{unseen} left")
        self._drawing = False

    async def _work(self) -> None:
        """One sum at a time, however fast the cards change."""
        jobs, done = self._frame.site.jobs, None
        self._panel.set(aria_busy="true")
        while (setup := self.setup) != done and not self.is_deleted:
            done = setup
            if len(setup.cards) < 2:
                self._answer.wait("Pick two cards or more for your hand.")
                continue
            if not jobs.ready:
                self._answer.wait(results.WARMING_UP)
            try:
                show = partial(self._answer.draw, await jobs.think(work_out, setup))
            except Refused as refusal:
                show = partial(self._answer.wait, "", str(refusal))
            if self.is_deleted:
                return
            show()
        self._panel.set(aria_busy=None)
        self._working = False


def _means(typed: str, count: int) -> bool:
    with suppress(Refused):
        return parse_cards_out(typed) == count
    return False
