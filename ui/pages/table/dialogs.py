"""A counter's dialogs at their own table: their part of Settings, the plan in force, and a new bankroll."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from engine.analysis.counting.systems import why_uncounted
from engine.game.money import DOLLAR, dollars
from engine.game.refusal import Refused
from engine.house.counting.in_force import Adopted
from engine.house.play.companions import COMPANION_SPOTS
from engine.house.play.visit import Visit
from engine.house.readiness.seat import CounterSeat
from ui.console.counting import counting_settings
from ui.console.ramp import ramp_tiles
from ui.console.settings import preference_switch
from ui.kit.buttons import Press, button
from ui.kit.dialog import Dialog
from ui.kit.elements import heading, link, paragraph
from ui.kit.following import follow
from ui.kit.forms import InputField, Problem, SelectField
from ui.site.frame import Frame
from ui.words import counting as words
from ui.words.numbers import counted


def counter_settings(frame: Frame, visit: Visit, seat: CounterSeat, dialog: Dialog) -> None:
    """Add the settings for counting and for casino conditions to the open dialog."""
    heading("Counting", "settings-head", level=3)
    now = partial(_counting_note, visit, seat)
    note = paragraph(now(), "field-help", data_testid="counting-note")
    follow(now, lambda: note.set_text(now()))
    choose_bots(visit, seat, "bots")
    preference_switch(frame, "show_count", "Show the count", "On the table. Press it to cover it up.", "show-count")
    covered = "Every few rounds. The count stays covered unless you look."
    preference_switch(frame, "count_checks", "Surprise count checks", covered, "count-checks")
    exact = "Of the cards left, before each bet, beside the count’s estimate."
    preference_switch(frame, "show_edge", "Show the exact edge", exact, "show-edge")
    counting_settings(frame)
    heading("Casino conditions", "settings-head", level=3)
    adding = "Add them up yourself. A casino shows no count either."
    preference_switch(frame, "hide_totals", "Hide hand totals", adding, "hide-totals")
    steady = "About two cards a second, and no press skips ahead."
    preference_switch(frame, "dealer_pace", "A dealer’s pace", steady, "dealer-pace")
    with ui.row():
        _bankroll_button(visit, seat, dialog)
        link("Readiness test", "/train/ready", "button", data_testid="readiness")


def _counting_note(visit: Visit, seat: CounterSeat) -> str:
    state = seat.state
    if state.attempt:
        return "Until your test is over there is no coach, count, edge or total, whatever is set here."
    if state.adopted and (system := state.adopted.plan.system):
        return f"While your plan is in force, you count {system.name} and are graded by it."
    return why_uncounted(visit.table.rules)


def choose_bots(visit: Visit, seat: CounterSeat, testid: str) -> None:
    def choose(count: int) -> None:
        if not _try(partial(seat.seat_companions, count), problem):
            bots.value = visit.companions

    options = {count: str(count or "None") for count in range(len(COMPANION_SPOTS) + 1)}
    help_ = "They play by the chart, and you see more cards."
    bots = SelectField("Bots", options, visit.companions, choose, help_, data_testid=testid)
    problem = Problem()


def open_plan(visit: Visit, seat: CounterSeat) -> None:
    """Show the plan in force, and offer to end it. In a test, offer to end that and give no help."""
    adopted, attempt, _ = seat.state
    if not adopted:
        return
    dialog = Dialog(words.plan_or_test(seat.state), "plan-in-force")
    with dialog.body:
        follow(lambda: (seat.state.adopted, seat.state.attempt is None), dialog.close)
        if attempt:
            paragraph(f"You are playing {words.plan_name(adopted)} under casino conditions, with no help.")
            paragraph("If you stop now, the rounds that you have finished are marked.", "field-help")
        else:
            _describe(adopted)
            with ui.row():
                _bankroll_button(visit, seat, dialog)
                link("Readiness test", "/train/ready", "button", data_testid="readiness")
    with dialog.foot:
        problem = Problem()
        if attempt:
            button(
                "Stop the test",
                partial(close_unless_refused, dialog, seat.tests.stop, problem),
                "danger",
                data_testid="stop-test",
            )
        else:
            button(
                "End the plan",
                partial(close_unless_refused, dialog, seat.end_plan, problem),
                "danger",
                data_testid="end-plan",
            )
        button("Play on", dialog.close, "primary")


def _describe(adopted: Adopted) -> None:
    plan = adopted.plan
    if plan.system:
        kind = "true" if plan.system.balanced else "running"
        paragraph(f"{plan.system.name}, by the {kind} count, with {counted(len(plan.deviations), 'deviation')}.")
        if plan.ace_side_count:
            paragraph(words.side_count(plan.system))
    ramp_tiles(plan)
    note = "The coach grades your bets, insurance and plays against it. Changing the table’s rules ends it."
    paragraph(note, "field-help")


def _bankroll_button(visit: Visit, seat: CounterSeat, within: Dialog) -> None:
    def open_instead() -> None:
        within.close()
        open_bankroll(visit, seat)

    button("New bankroll", open_instead, data_testid="new-bankroll")


def open_bankroll(visit: Visit, seat: CounterSeat) -> None:
    """Ask for the size of a new bankroll, and suggest the plan's."""
    adopted = seat.state.adopted
    suggested = adopted.plan.bankroll if adopted else visit.house.bankroll_for(visit.table.rules)

    def buy_in() -> None:
        close_unless_refused(dialog, lambda: seat.start_bankroll(amount.value), problem)

    dialog = Dialog("Start a new bankroll")
    with dialog.body:
        note = "is cashed out. The new bankroll is recorded as a buy-in, and is no win or loss in your history."
        paragraph().bind_text_from(visit, "balance", lambda balance: f"Your balance of {dollars(balance)} {note}")
        amount = InputField(
            "Bankroll in dollars",
            f"{suggested // DOLLAR:,}",
            on_enter=buy_in,
            inputmode="numeric",
            onfocus="this.select()",
            data_testid="bankroll-amount",
        )
    with dialog.foot:
        problem = Problem()
        button("Cancel", dialog.close)
        Press("Buy in", lambda _: buy_in(), "primary", data_testid="buy-in").offer(0)


def close_unless_refused(dialog: Dialog, request: Callable[[], object], problem: Problem) -> None:
    if _try(request, problem):
        dialog.close()


def _try(request: Callable[[], object], problem: Problem) -> bool:
    """Carry out a request and return True, or show why it was refused and return False."""
    try:
        request()
    except Refused as refusal:
        problem.set_text(str(refusal))
        return False
    problem.set_text("")
    return True
