"""What a counter sees at their own table: the count, the plan, the tray, the edge and two buttons. Style: `count`."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from engine.analysis.counting.systems import DECK_SIZE, signed
from engine.game.money import dollars
from engine.house.play.visit import Visit
from engine.house.readiness.count_watch import CountReading, CountWatch, Discards
from engine.house.readiness.edge_watch import EdgeWatch
from engine.house.readiness.seat import CounterSeat
from ui.kit.buttons import Press, button
from ui.kit.elements import bind_attribute, bind_var, box, tagged
from ui.kit.island import Island
from ui.kit.refreshing import Refreshing
from ui.pages.table.dialogs import open_bankroll
from ui.words import counting as words


def count_display(visit: Visit, count: CountWatch) -> None:
    """Add the running and true counts, and a side count, on a button that covers them. It goes in the stage."""
    with button("", lambda: visit.attempt(count.toggle), "count", "K", data_testid="count") as display:
        _figure(count, "Running", "RC", lambda reading: reading.running)
        true = _figure(count, "True", "TC", lambda reading: reading.true)
        aces = _figure(count, "Aces", "A", lambda reading: reading.aces, str)
        betting = _figure(count, "Betting", "Bet", lambda reading: reading.betting)
    display.bind_visibility_from(count, "reading", bool)
    bind_attribute(display, "title", count, "reading", lambda reading: reading and _title(reading))
    true.bind_visibility_from(count, "reading", lambda reading: bool(reading and reading.method.system.balanced))
    for figure in (aces, betting):
        figure.bind_visibility_from(count, "reading", lambda reading: bool(reading and reading.method.ace_side_count))


def _figure(
    count: CountWatch,
    name: str,
    short: str,
    read: Callable[[CountReading], float | None],
    write: Callable[[float], str] = signed,
) -> ui.element:
    def written(reading: CountReading | None) -> str:
        figure = read(reading) if reading else None
        return "?" if figure is None else write(figure)

    with box(tag="span") as made:
        tagged("small", name, data_short=short)
        tagged("b", data_testid=f"{name.lower()}-count").bind_text_from(count, "reading", written)
    return made


def _title(reading: CountReading) -> str:
    return f"{reading.method.system.name}: {'show' if reading.running is None else 'cover'} the count (K)"


def counter_notes(visit: Visit, seat: CounterSeat, count: CountWatch, edge: EdgeWatch) -> None:
    """Add the plan's name, the offer of its bankroll, the discard tray and the edge. They go in the console."""
    with box("counter-notes"):
        ui.label().classes("plan-name").props("data-testid=plan-name").bind_text_from(seat, "state", words.plan_or_test)
        offer = button("", lambda: open_bankroll(visit, seat), "buy-in-offer", data_testid="plan-buy-in")
        offer.bind_text_from(seat, "state", lambda state: f"Buy in for {dollars(state.buy_in)}")
        offer.bind_visibility_from(seat, "state", lambda state: state.buy_in > 0)
        gauge = (
            ui.label()
            .classes("discards")
            .props("role=img data-testid=discards")
            .bind_visibility_from(count, "tray", bool)
        )
        bind_attribute(gauge, "aria_label", count, "tray", lambda tray: tray and words.tray(tray))
        bind_var(gauge, "fill", count, "tray", lambda tray: _fill(tray) if tray else 0)
        bind_var(gauge, "decks", count, "tray", lambda tray: tray.decks if tray else 1)
        shown = ui.label().classes("exact-edge").props("data-testid=exact-edge")
        shown.bind_text_from(edge, "edge", lambda found: words.edge(found) if found else "")


def _fill(tray: Discards) -> str:
    return f"{min(1, tray.cards / (tray.decks * DECK_SIZE)):.1%}"


def break_buttons(visit: Visit, seat: CounterSeat, row: ui.element) -> None:
    """Add Sit out and New shoe to the row of betting buttons, for a plan that does either."""

    def build(breaks: tuple[bool, bool]) -> None:
        sits_out, leaves = breaks
        if sits_out:
            add("Sit out", seat.watch_round, "O", "sit-out")
        if leaves:
            add("New shoe", lambda _: seat.leave_shoe(), "L", "new-shoe")

    def add(label: str, request: Callable[[int], None], key: str, testid: str) -> None:
        press = Press(label, lambda round_: visit.attempt(partial(request, round_)), "break", key, data_testid=testid)
        press.bind_offer_from(visit, "offer", lambda offer: offer.round)

    with row, Island():
        Refreshing("breaks", seat, "state", build, lambda state: (state.sits_out, state.leaves))
    bind_attribute(row, "data_full", seat, "state", lambda now: (now.sits_out and now.leaves) or None)
