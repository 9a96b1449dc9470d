"""The paged list of rounds. Each leads to its replay."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.analysis.coach.advice import Standard
from engine.analysis.strategy.chart import Square
from engine.game.cards import Card
from engine.game.events import Outcome
from engine.game.hand import Hand
from engine.game.money import dollars
from engine.house.history.digest import BETWEEN_HANDS, Summary
from engine.house.history.report import Kind
from engine.house.store.tables import TableId
from ui.felt.deck import Deck
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.node import Node, link
from ui.words import history as words
from ui.words.numbers import counted
from ui.words.results import total

PAGE_SIZE = 10
KINDS: dict[Kind, str] = {
    "all": "All",
    "mistakes": "Mistakes",
    "splits": "Splits",
    "doubles": "Doubles",
    "blackjacks": "Blackjacks",
    "won": "Won",
    "pushed": "Pushed",
    "lost": "Lost",
}


def replay_path(table_id: TableId, seq: int) -> str:
    return f"/replay/{table_id}/{seq}"


def last_page(rounds: int) -> int:
    """
    >>> last_page(0), last_page(10), last_page(11)
    (1, 1, 2)
    """
    return max(1, -(-rounds // PAGE_SIZE))


class RoundList(Node):
    def __init__(self, deck: Deck, on_change: Callable[[Kind | Square, int], object]) -> None:
        """`on_change` gets the filter and the page that are asked for."""
        super().__init__("panel", tag="section", id="rounds")
        self._deck, self._on_change = deck, on_change
        self._kind: Kind | Square = "all"
        self._page = self._last = 1
        self._drawn: object = None
        with self:
            Node("", "Rounds", tag="h2")
            Node("lead", "Press a round to replay it, or to try it again.", tag="p")
            with Node("row-of filters", role="group", aria_label="Show"):
                self._filters = {
                    kind: button(name, partial(on_change, kind, 1), data_testid=f"show-{kind}")
                    for kind, name in KINDS.items()
                }
                self._square = button("", partial(on_change, "all", 1), aria_pressed="true").set_visibility(False)
            self._rows = Node("rounds", tag="ol")
            with Node("pager"):
                self._newest = button("Newest", lambda: self._turn(1), "quiet")
                self._newer = button("Newer", lambda: self._turn(self._page - 1), data_testid="newer")
                self._place = Node("field-help", "", role="status", data_testid="page")
                self._older = button("Older", lambda: self._turn(self._page + 1), data_testid="older")
                self._oldest = button("Oldest", lambda: self._turn(self._last), "quiet", data_testid="oldest")

    def draw(
        self, rows: Sequence[Summary], kind: Kind | Square, page: int, count: int, standard: Standard, now: float
    ) -> None:
        self._kind, self._page, self._last = kind, page, last_page(count)
        for each, node in self._filters.items():
            node.set(aria_pressed=str(each == kind).lower())
        self._square.set_visibility(isinstance(kind, Square)).set_text(kind.name if isinstance(kind, Square) else "")
        first = (page - 1) * PAGE_SIZE
        self._place.set_text(f"{first + 1:,}–{first + len(rows):,} of {count:,}" if rows else "No such rounds")
        for node, end in ((self._newest, 1), (self._newer, 1), (self._older, self._last), (self._oldest, self._last)):
            node.set(disabled=page == end or None)
        if self._drawn != (rows, standard):
            self._drawn = rows, standard
            with self._rows.clear():
                for row in rows:
                    self._row(row, standard, now)

    def _turn(self, page: int) -> object:
        return self._on_change(self._kind, max(1, page))

    def _row(self, row: Summary, standard: Standard, now: float) -> None:
        mistakes, cost = row.mistakes(standard)
        with Node(tag="li"), link("", replay_path(row.table_id, row.seq), "round", data_testid="round"):
            with Node("round-when", words.when(row.at, now)):
                Node("field-help", f"{words.purse(row.scope)} · round {row.round:,}")
            with Node("round-hands"):
                for cards, outcome in zip(
                    *(text.split(BETWEEN_HANDS) for text in (row.cards, row.outcomes)), strict=True
                ):
                    self._hand(cards, "", from_split=row.splits > 0 and outcome != Outcome.BLACKJACK)
            with Node("round-dealer"):
                self._hand(row.dealer, "Dealer: ")
            with Node("round-play", row.actions.replace(" ", ", ").replace("-", " ").capitalize()):
                if mistakes:
                    Node("field-help", f"{counted(mistakes, 'mistake')} cost {dollars(cost)}", data_sign="down")
                elif row.decisions:
                    Node("field-help", "Not graded yet" if row.edge is None else "No mistakes")
            with Node("round-net", dollars(row.net, signed=True), data_sign=words.sign(row.net)):
                Node("field-help", f"on {dollars(row.staked)}")

    def _hand(self, written: str, whose: str, *, from_split: bool = False) -> None:
        cards = tuple(map(Card, written.split()))
        with Node("round-hand"):
            Fan(self._deck).lay(cards)
            Node("field-help", whose + total(Hand(cards, from_split=from_split)))
