"""A player's records, as chips, and their cards beside what chance expects."""

from collections.abc import Callable

from nicegui import ui

from engine.game.cards import Card
from engine.game.money import dollars
from engine.house.history.records import Bests, Frequency
from engine.house.history.report import PlayedShoe
from engine.house.history.selection import Overview
from ui.felt.deck import Deck
from ui.felt.hand import Fan
from ui.kit.elements import box, heading, link, paragraph, set_vars, tagged
from ui.kit.refreshing import Refreshing
from ui.pages.history.rounds import replay_path
from ui.pages.history.state import HistoryState
from ui.words import history as words

_FAIR = "Each shoe’s order is fixed before its first card. Once a shoe is retired, you can check every card of it."


def records(shown: HistoryState, now: Callable[[], float]) -> None:
    def build(bests: Bests) -> None:
        win, day = bests.biggest_win, bests.best_day
        with link("", replay_path(win.table_id, win.seq), title="Replay it") if win else box():
            _record(dollars(win.net) if win else "", "Biggest win", 100)
        with box():
            _record(dollars(day[1]) if day else "", words.best_day(day[0] if day else None, now()), 500)
        with box():
            _record(f"{bests.wins_in_a_row or ''}", "Wins in a row", 5)
        with box():
            _record(f"{bests.right_in_a_row or ''}", "Rounds right in a row", 25)

    with box("records", tag="section"):
        heading("Your records")
        Refreshing(
            "bests", shown, "overview", build, lambda read: read.bests if read else Bests(), data_testid="records"
        )


def _record(value: str, name: str, chip: int) -> None:
    """Add a chip of this denomination's colour, with a value on it. With no value, the chip is still to be won."""
    set_vars(tagged("b", value or "–", "best", data_chip=chip if value else None), letters=max(3, len(value)))
    ui.label(name)


def fairness(shown: HistoryState, deck: Deck, now: Callable[[], float]) -> None:
    def build_gauges(found: tuple[Frequency, Frequency]) -> None:
        _gauge(deck, "As Kh", words.blackjacks(found[0]), found[0], "blackjacks")
        _gauge(deck, "Td 6c Ks", words.dealer_busts(found[1]), found[1], "dealer-busts")

    def frequencies(read: Overview | None) -> tuple[Frequency, Frequency]:
        return (read.blackjacks, read.dealer_busts) if read else (Frequency(), Frequency())

    def build_shoes(shoes: list[PlayedShoe]) -> None:
        for shoe in shoes:
            name = words.when(shoe.at, now()) if shoe.retired else "Still in play"
            with link(name, f"/shoe/{shoe.fingerprint}", "button"):
                tagged("span", f"Shoe {shoe.fingerprint[:8]}", "field-help")

    with box("fairness", tag="section"):
        heading("Is it rigged?")
        Refreshing("gauges", shown, "overview", build_gauges, frequencies)
        with ui.expansion("Check a shoe, card by card"):
            paragraph(_FAIR, "lead")
            Refreshing(
                "shoes", shown, "overview", build_shoes, lambda read: read.shoes if read else [], data_testid="shoes"
            )


def _gauge(deck: Deck, cards: str, told: str, found: Frequency, testid: str) -> None:
    """Add a line on which the usual counts are a band, and the player's is a chip."""
    if not found.tries:
        return
    reach = max(1, found.most - found.least) / 2
    low, high = min(found.seen, found.least - reach), max(found.seen, found.most + reach)
    places = {"from": found.least, "to": found.most, "seen": found.seen}
    with box("gauge", data_testid=testid):
        with box(aria_hidden="true"):
            Fan(deck).lay([Card(card) for card in cards.split()])
        paragraph(told)
        with box("scale", aria_hidden="true") as scale:
            box("usual")
            set_vars(ui.label(f"{found.seen:,}").classes("seen"), letters=max(3, len(f"{found.seen:,}")))
        set_vars(scale, **{name: round((count - low) / (high - low), 3) for name, count in places.items()})
        paragraph(words.beside_chance(found), "lead")
