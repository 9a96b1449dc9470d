"""The paged list of rounds. Each leads to its replay."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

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
from ui.kit.elements import bind_attribute, box, heading, link, paragraph, tagged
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


class RoundList(ui.element):
    """Lists a page of rounds. `select` is called with the fields of the selection that are to change."""

    def __init__(self, shown: HistoryState, deck: Deck, select: Callable[..., object]) -> None:
        super().__init__("section")
        self.classes("round-list").props("id=rounds")
        self._shown, self._deck, self._select = shown, deck, select
        with self:
            with box("titled"):
                heading("Your rounds")
                paragraph("Press one to replay it", "lead")
            with ui.row().classes("filters").props("role=group aria-label=Show"):
                for kind in KINDS:
                    self._build_filter(kind)
                square = button("", partial(select, kind="all", page=1), aria_pressed="true", data_testid="show-square")
                square.bind_visibility_from(shown, "selection", lambda chosen: isinstance(chosen.kind, Square))
                square.bind_text_from(shown, "selection", lambda chosen: _square_name(chosen.kind))
            self._rows = box("rounds", tag="ol")
            with box("pager"):
                self._build_turn("Newest", lambda _: 1, "quiet")
                self._build_turn("Newer", lambda listing: max(1, listing.page - 1))
                ui.label().classes("field-help").props("role=status data-testid=page").bind_text_from(
                    shown, "listing", words.place
                )
                self._build_turn("Older", lambda listing: min(listing.last_page, listing.page + 1))
                self._build_turn("Oldest", lambda listing: listing.last_page, "quiet")

    def draw(self, listing: RoundPage, now: float) -> None:
        with self._rows.clear():
            for row in listing.rows:
                self._row(row, listing.view.standard, now)

    def _build_filter(self, kind: Kind) -> None:
        node = button(KINDS[kind], partial(self._select, kind=kind, page=1), data_testid=f"show-{kind}")
        bind_attribute(node, "aria_pressed", self._shown, "selection", lambda chosen: chosen.kind == kind)

    def _build_turn(self, name: str, page_after: Callable[[RoundPage], int], classes: str = "") -> None:
        """Add a button that turns to another page, and is disabled where it would stay on this one."""
        shown = self._shown
        node = button(name, lambda: self._select(page=page_after(shown.listing)), classes, data_testid=name.lower())
        node.bind_enabled_from(shown, "listing", lambda now: page_after(now) != now.page)

    def _row(self, row: Summary, standard: Standard, now: float) -> None:
        mistakes, cost = row.mistakes(standard)
        with (
            box(tag="li"),
            link("", replay_path(row.table_id, row.seq), "round", data_testid="round", data_cloth=row.game),
        ):
            with box("round-hands"):
                for hand in row.hands:
                    self._hand(hand, total(hand))
            with box("round-dealer"):
                self._hand(row.dealer_hand, words.dealer(row))
            with tagged("div", dollars(row.net, signed=True), "round-net", data_sign=words.sign(row.net)):
                ui.label(f"on {dollars(row.staked + row.side_bet)}").classes("field-help")
            with box("round-play"):
                ui.label(words.actions(row))
                if mistakes:
                    ui.label(f"✗ {words.cost_of(mistakes, cost)}").props("data-sign=down")
                elif row.decisions and row.expected is None:
                    ui.label("Not graded yet")
                elif row.decisions:
                    ui.label("✓ Right").props("data-sign=up")
            ui.label(words.where(row, now)).classes("round-when field-help")
            if row.side_bet:
                main, side = dollars(row.net - row.side_net, signed=True), dollars(row.side_net, signed=True)
                tagged(
                    "div", f"Main bet {main} · Side bets {side}", "round-sides field-help", data_testid="round-sides"
                )

    def _hand(self, hand: Hand, caption: str) -> None:
        with box("round-hand"):
            Fan(self._deck).lay(hand.cards)
            ui.label(caption)


def _square_name(kind: Kind | Square) -> str:
    return kind.name if isinstance(kind, Square) else ""
