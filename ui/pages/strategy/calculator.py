"""The hand calculator: pick cards, take others out of the shoe, and see what each action is worth."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import binding, ui

from engine.analysis.strategy.answers import CalculatorAnswer, CalculatorQuestion, work_out
from engine.analysis.strategy.calculator import NOTHING_OUT, CalculatorSetup, Suiting, parse_cards_out
from engine.game.cards import ACE, COUNT_NAMES, RANKS, SUITS, TEN, Card, rank_name
from engine.game.hand import Hand
from engine.game.refusal import Refused
from engine.game.rules import Rules
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.elements import bind_attribute, box, heading, set_attributes
from ui.kit.forms import InputField, Problem, SelectField, SwitchField
from ui.pages.strategy.answer import AnswerPanel
from ui.site.frame import Frame
from ui.site.page_work import PageWork
from ui.words import results

_SPLITS = {1: "No", 2: "Into 2 hands", 3: "Into 3 hands", 4: "Into 4 hands"}
_SUITINGS = {"mixed": "Mixed", "suited": "One suit", "spades": "Spades"}
_DOUBLES = {0: "No", 1: "Once", 2: "Twice", 3: "Three times"}


@binding.bindable_dataclass
class CalculatorState:
    setup: CalculatorSetup
    by_total: bool = False


class Calculator(ui.element):
    def __init__(self, frame: Frame, rules: Rules) -> None:
        super().__init__("section")
        set_attributes(self.classes("calculator"), id="calculator", aria_label="Hand calculator")
        self._frame = frame
        self._asked = CalculatorState(CalculatorSetup(rules, (Card("Ks"), Card("6h")), Card("Td")))
        self._entries: list[InputField] = []
        with self:
            with box("picking"):
                self._build_picking()
            self._panel = AnswerPanel()
            with (
                ui.expansion("Take cards out of the shoe").classes("taking").props("data-testid=taking") as self._taking
            ):
                self._build_taking()
        with self._baize:  # on a phone the answer itself is a screen away
            ui.label().classes("best-move").bind_text_from(self._panel.shown, "answer", _best_move)
        self._working = PageWork(self._work_out, self._panel.draw, partial(self._panel.say, ""))

    def use_rules(self, rules: Rules) -> None:
        """Work out as much of the present hand as these rules can hold."""
        self.load(CalculatorQuestion(self._asked.setup.under(rules)))

    def load(self, question: CalculatorQuestion) -> None:
        """Lay out a question and start on its answer."""
        setup = question.setup
        self._asked.setup, self._asked.by_total = setup, question.by_total
        for problem in (self._picking_problem, self._taking_problem):
            problem.set_text("")
        self._hand.lay(setup.cards)
        self._dealer.lay(setup.dealer)
        if any(setup.out):
            self._taking.open()
        for entry, out in zip(self._entries, setup.out, strict=True):
            if not _means(entry.value, out):  # leave the player's own spelling alone while they type
                entry.value = str(out)
        if len(setup.cards) < 2:
            self._working.cancel()
            self._panel.say("Pick two cards or more for your hand.")
            return
        if not self._frame.site.jobs.ready:
            self._panel.say(results.WARMING_UP)
        self._panel.shown.working = True
        self._working.ask(question)

    async def _work_out(self, question: CalculatorQuestion) -> CalculatorAnswer:
        return await self._frame.site.jobs.run_short(work_out, question)

    def _build_picking(self) -> None:
        deck = self._frame.deck
        with box("baize") as self._baize:
            with box("laid", role="group", aria_label="Your hand", data_testid="hand"):
                self._hand = Fan(deck)
                ui.label().classes("pill").bind_text_from(self._asked, "setup", _total)
            ui.label("against").classes("versus")
            with box("laid", role="group", aria_label="Dealer", data_testid="dealer"):
                self._dealer = Fan(deck)
                ui.label("Dealer").classes("pill")
        self._picking_problem = problem = Problem()
        with box("heading"):
            heading("Add to your hand", level=3)
            undo = partial(self._change, problem, lambda setup: replace(setup, cards=setup.cards[:-1]))
            clear = partial(
                self._change, problem, lambda setup: replace(setup, cards=(), hands=1, doubles=0, free=False)
            )
            button("Undo", undo, "quiet", data_testid="undo")
            button("Clear", clear, "quiet", data_testid="clear")
        with box("picker"):
            for rank in RANKS:
                self._pick(Card(rank + "s"), "Add to your hand", f"add-{rank}", partial(self._add, rank))
        heading("The dealer’s upcard", level=3)
        self._build_dealers("upcard", "Upcard", "d")
        with box("second-card").bind_visibility_from(self._asked, "setup", lambda now: now.rules.variant.exposed):
            heading("The dealer’s second card", level=3)
            self._build_dealers("hole", "Second card", "c")
        help_ = "The first card is the one that was split."
        hands = SelectField("From a split", _SPLITS, 1, self._split, help_, data_testid="hands")
        hands.bind_value_from(self._asked, "setup", lambda setup: setup.hands)
        self._build_game_fields()

    def _build_game_fields(self) -> None:
        """Add the fields that only Spanish 21 or Free Bet has a use for."""
        asked = self._asked
        suits = SelectField("Suits", _SUITINGS, "mixed", self._suit, "They set the bonus.", data_testid="suits")
        suits.bind_value_from(asked, "setup", lambda setup: setup.suiting)
        suits.bind_visibility_from(asked, "setup", _draws_to_a_bonus)
        help_ = "Each double took one card."
        doubles = SelectField("Doubled", _DOUBLES, 0, partial(self._set, "doubles"), help_, data_testid="doubles")
        doubles.bind_value_from(asked, "setup", lambda setup: setup.doubles)
        doubles.bind_visibility_from(asked, "setup", lambda setup: setup.rules.variant.rescue)
        free = SwitchField(
            "A free hand", False, partial(self._set, "free"), "It holds only a token.", data_testid="free"
        )
        free.bind_value_from(asked, "setup", lambda setup: setup.free)
        free.bind_visibility_from(asked, "setup", lambda setup: setup.rules.variant.free_bets and setup.hands > 1)

    def _build_dealers(self, field: str, name: str, suit: str) -> None:
        """Add a row of cards that sets one of the dealer's."""
        with box("picker"):
            for card in (Card(rank + suit) for rank in RANKS):
                pick = self._pick(card, name, f"{field}-{card[0]}", partial(self._set, field, card))
                bind_attribute(pick, "aria_pressed", self._asked, "setup", partial(_is_picked, field, card))

    def _build_taking(self) -> None:
        with box("ranks"):
            for value in range(ACE, len(COUNT_NAMES) + 1):
                self._build_rank(value)
        self._taking_problem = Problem()
        button("Put them all back", self._put_back, data_testid="put-back")

    def _build_rank(self, value: int) -> None:
        rank, label = RANKS[value - 1], f"{COUNT_NAMES[value - 1].capitalize()} taken out"
        with box("rank"):
            shown = Card("Kc" if value == TEN else rank + "c")  # which every pack has
            self._pick(shown, "Take out", f"take-{rank}", partial(self._take_one, value))
            typed = partial(self._typed, value)
            self._entries.append(
                InputField(label, "0", typed, bare=True, inputmode="numeric", data_testid=f"out-{rank}")
            )
            left = ui.label().classes("field-help").props(f"data-testid=left-{rank}")
            left.bind_text_from(self._asked, "setup", lambda setup: f"{setup.unseen[value - 1]} left")

    def _pick(self, card: Card, verb: str, testid: str, on_click: Callable[[], None]) -> ui.element:
        with button("", on_click, "pick", aria_label=f"{verb}: {rank_name(card)}", data_testid=testid) as pick:
            set_attributes(self._frame.deck.image(card), alt="")
        return pick.bind_visibility_from(self._asked, "setup", lambda setup: card in setup.rules.pack)

    def _add(self, rank: str) -> None:
        card = Card(rank + SUITS[len(self._asked.setup.cards) % len(SUITS)])
        self._change(self._picking_problem, lambda setup: setup.draw(card))

    def _set(self, field: str, value: Any) -> None:
        self._change(self._picking_problem, lambda setup: replace(setup, **{field: value}).checked())

    def _suit(self, suiting: Suiting) -> None:
        self._change(self._picking_problem, lambda setup: setup.suited(suiting))

    def _split(self, hands: int) -> None:
        self._change(self._picking_problem, lambda setup: setup.split_into(hands))

    def _take_one(self, value: int) -> None:
        self._change(self._taking_problem, lambda setup: setup.take_out(value, setup.out[value - 1] + 1))

    def _put_back(self) -> None:
        self._change(self._taking_problem, lambda setup: replace(setup, out=NOTHING_OUT))

    def _typed(self, value: int, text: str) -> None:
        self._change(self._taking_problem, lambda setup: setup.take_out(value, parse_cards_out(text)))

    def _change(self, problem: Problem, change: Callable[[CalculatorSetup], CalculatorSetup]) -> None:
        """Load a changed setup, or show in `problem` why it cannot be changed so."""
        asked = self._asked
        try:
            setup = change(asked.setup)
        except Refused as refusal:
            problem.set_text(str(refusal))
        else:
            self.load(CalculatorQuestion(setup, asked.by_total and setup.cards == asked.setup.cards))


def _best_move(answer: CalculatorAnswer | None) -> str:
    if not answer:
        return ""
    return f"Best: {results.action_name(answer.advice.perfect, doubled=answer.question.setup.doubles > 0)}"


def _is_picked(field: str, card: Card, setup: CalculatorSetup) -> bool:
    picked: Card = getattr(setup, field)
    return picked[0] == card[0]


def _draws_to_a_bonus(setup: CalculatorSetup) -> bool:
    return setup.rules.variant.bonuses and setup.decision.draws_to is not None


def _total(setup: CalculatorSetup) -> str:
    return results.total(Hand(setup.cards, from_split=setup.hands > 1)) if setup.cards else "No cards"


def _means(typed: str, count: int) -> bool:
    """Return whether typed text stands for this count."""
    with suppress(Refused):
        return parse_cards_out(typed) == count
    return False
