"""The paged list of rounds. Each leads to its replay."""

from collections.abc import Callable
from functools import partial

from engine.analysis.coach.advice import Standard
from engine.analysis.strategy.chart import Square
from engine.game.hand import Hand
from engine.game.money import dollars
from engine.house.history.report import Kind
from engine.house.history.selection import RoundPage
from engine.house.history.summary import Summary
from engine.house.store.tables import TableId
from ui.felt.deck import Deck
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.node import Node, link
from ui.pages.history.state import HistoryState
from ui.words import history as words
from ui.words.results import total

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


class RoundList(Node):
    """Lists a page of rounds. `select` is called with the fields of the selection that are to change."""

    def __init__(self, shown: HistoryState, deck: Deck, select: Callable[..., object]) -> None:
        super().__init__("panel", tag="section", id="rounds")
        self._shown, self._deck, self._select = shown, deck, select
        with self:
            Node("", "Rounds", tag="h2")
            Node("lead", "Press a round to replay it, or to try it again.", tag="p")
            with Node("row-of filters", role="group", aria_label="Show"):
                for kind in KINDS:
                    self._build_filter(kind)
                square = button("", partial(select, kind="all", page=1), aria_pressed="true", data_testid="show-square")
                square.bind_visibility_from(shown, "selection", lambda chosen: isinstance(chosen.kind, Square))
                square.bind_text_from(shown, "selection", lambda chosen: _square_name(chosen.kind))
            self._rows = Node("rounds", tag="ol")
            with Node("pager"):
                self._build_turn("Newest", lambda _: 1, "quiet")
                self._build_turn("Newer", lambda listing: max(1, listing.page - 1))
                Node("field-help", role="status", data_testid="page").bind_text_from(shown, "listing", words.place)
                self._build_turn("Older", lambda listing: min(listing.last_page, listing.page + 1))
                self._build_turn("Oldest", lambda listing: listing.last_page, "quiet")

    def draw(self, listing: RoundPage, now: float) -> None:
        with self._rows.clear():
            for row in listing.rows:
                self._row(row, listing.view.standard, now)

    def _build_filter(self, kind: Kind) -> None:
        node = button(KINDS[kind], partial(self._select, kind=kind, page=1), data_testid=f"show-{kind}")
        node.bind_attribute_from(
            "aria_pressed", self._shown, "selection", lambda chosen: str(chosen.kind == kind).lower()
        )

    def _build_turn(self, name: str, page_after: Callable[[RoundPage], int], classes: str = "") -> None:
        """Add a button that turns to another page, and is disabled where it would stay on this one."""
        shown = self._shown
        node = button(name, lambda: self._select(page=page_after(shown.listing)), classes, data_testid=name.lower())
        node.bind_attribute_from("disabled", shown, "listing", lambda now: page_after(now) == now.page or None)

    def _row(self, row: Summary, standard: Standard, now: float) -> None:
        mistakes, cost = row.mistakes(standard)
        with Node(tag="li"), link("", replay_path(row.table_id, row.seq), "round", data_testid="round"):
            with Node("round-when", words.when(row.at, now)):
                Node("field-help", f"{words.purse(row.scope)} · round {row.round:,}")
            with Node("round-hands"):
                for hand in row.hands:
                    self._hand(hand, total(hand))
            with Node("round-dealer"):
                self._hand(row.dealer_hand, f"Dealer: {total(row.dealer_hand)}")
            with Node("round-play", words.actions(row)):
                if mistakes:
                    Node("field-help", words.cost_of(mistakes, cost), data_sign="down")
                elif row.decisions:
                    Node("field-help", "Not graded yet" if row.edge is None else "No mistakes")
            with Node("round-net", dollars(row.net, signed=True), data_sign=words.sign(row.net)):
                Node("field-help", f"on {dollars(row.staked + row.side_bet)}")
            if row.side_bet:
                main, side = dollars(row.net - row.side_net, signed=True), dollars(row.side_net, signed=True)
                Node("round-sides field-help", f"Main bet {main} · Side bets {side}", data_testid="round-sides")

    def _hand(self, hand: Hand, caption: str) -> None:
        with Node("round-hand"):
            Fan(self._deck).lay(hand.cards)
            Node("field-help", caption)


def _square_name(kind: Kind | Square) -> str:
    return kind.name if isinstance(kind, Square) else ""
