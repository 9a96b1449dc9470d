"""The host's list of the guests at a table or in a queue, and what can be done to each."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from nicegui import binding, ui

from engine.game.events import PlayerId
from engine.game.money import Cents, dollars
from engine.game.refusal import Refused
from engine.house.floor.host import Host
from engine.house.room.table import SharedTable
from ui.kit.buttons import Attempt, Press, button
from ui.kit.dialog import Dialog, confirm
from ui.kit.elements import bind_attribute, box, paragraph, person
from ui.kit.forms import InputField, Problem
from ui.words.numbers import counted
from ui.words.room import joined

_LINGER_SECONDS = 4


@binding.bindable_dataclass
class _GuestRow:
    name: str = ""
    detail: str = ""
    here: bool = True
    may_give: bool = False
    may_strike: bool = False
    seen_at: float = 0


class GuestList(ui.element):
    """A row keeps its place for a moment after its guest has gone, so that the next never slides under a finger."""

    def __init__(self, host: Host, attempt: Attempt) -> None:
        super().__init__()
        self.classes("guests").props("role=list")
        self._host, self._floor, self._attempt = host, host.floor, attempt
        self._rows: dict[PlayerId, tuple[ui.element, _GuestRow]] = {}

    def read(self, people: Sequence[PlayerId], chips: Mapping[PlayerId, Cents]) -> None:
        """List these guests. `chips` holds those of the ones who are seated."""
        now = time.monotonic()
        for player in people:
            _, guest = self._rows.get(player) or self._add(player)
            guest.name, guest.detail = self._floor.guests.name(player) or "", self._detail(player, chips.get(player, 0))
            guest.here, guest.may_give, guest.seen_at = True, self._host.may_give(player), now
            guest.may_strike = bool(self._floor.night) and not self._floor.guests.is_walk_up(player)
        for player in self._rows.keys() - set(people):
            row, guest = self._rows[player]
            guest.here, guest.detail = False, "Gone"
            if now - guest.seen_at > _LINGER_SECONDS:
                row.delete()
                del self._rows[player]
        self.set_visibility(bool(self._rows))

    def _detail(self, player: PlayerId, chips: Cents) -> str:
        floor = self._floor
        shared, moving_to = floor.seating.seats.get(player), floor.queues.moves.get(player)
        seat = floor.house.table(shared.id).seat(player) if shared else None
        if not shared or not seat:
            return "In the queue"
        moving = f"Moving to table {moving_to}" if moving_to else ""
        return joined(f"Seat {seat.spots[0] + 1}", dollars(chips), moving)

    def _add(self, player: PlayerId) -> tuple[ui.element, _GuestRow]:
        guest, host, attempt = _GuestRow(), self._host, self._attempt
        with self, box("guest", role="listitem") as row:
            bind_attribute(row, "data_testid", guest, "here", lambda here: "guest" if here else None)
            bind_attribute(row, "data_gone", guest, "here", lambda here: not here or None)
            with box("field-words"):
                person(classes="field-name").bind_text_from(guest, "name")
                ui.label().classes("field-help").bind_text_from(guest, "detail")
            with box("guest-actions"):
                rebuy = button("Rebuy", partial(confirm_rebuy, host, player, attempt), "quiet")
                rebuy.bind_visibility_from(guest, "may_give")
                button("Move", partial(self._move, player), "quiet", data_testid="move")
                button("Rename", partial(ask_for_name, host, player), "quiet")
                remove = Press("Remove", lambda _: attempt(partial(host.remove, player)), "quiet")
                remove.bind_offer_from(guest, "here", lambda here: 0 if here else None)
                strike = button("Strike", partial(confirm_strike, host, player, attempt), "quiet", data_testid="strike")
                strike.bind_visibility_from(guest, "may_strike")
        self._rows[player] = row, guest
        return row, guest

    def _move(self, player: PlayerId) -> None:
        title, note = f"Move {self._floor.guests.name(player)}", "Their chips go with them, after any hand in play."
        choose_table(self._host, title, note, [player], lambda to: self._attempt(partial(self._host.move, player, to)))


def ask_for_name(host: Host, player: PlayerId) -> None:
    """Ask for a guest's new name."""

    def save() -> None:
        try:
            host.rename(player, name.value)
        except Refused as refusal:
            problem.set_text(str(refusal))
        else:
            dialog.close()

    dialog = Dialog("Rename")
    with dialog.body:
        name = InputField("Name", host.floor.guests.name(player) or "", on_enter=save, data_testid="new-name")
    with dialog.foot:
        problem = Problem()
        button("Save", save, "primary", data_testid="save-name")


def choose_table(
    host: Host, title: str, note: str, players: Sequence[PlayerId], on_choice: Callable[[SharedTable], object]
) -> None:
    """Ask which of the tables that have room these guests should go to, or say why they cannot move."""

    def choose(shared: SharedTable, _: int) -> None:
        for each in choices:
            each.offer(None)
        dialog.close()
        on_choice(shared)

    dialog, choices = Dialog(title), []
    with dialog.body:
        try:
            targets = host.targets(players)
        except Refused as refusal:
            paragraph(str(refusal))
            return
        paragraph(note, "lead")
        with box("choices"):
            for shared in targets:
                label = f"Table {shared.id} · {counted(len(host.floor.seating.seated(shared)), 'guest')}"
                choices.append(Press(label, partial(choose, shared), data_testid="move-to"))
                choices[-1].offer(0)


def confirm_rebuy(host: Host, player: PlayerId, attempt: Attempt) -> None:
    floor = host.floor
    amount, name = dollars(floor.purses.stack), floor.guests.name(player)
    note = "It counts against their score, but not their own rebuys." if floor.night else "It is recorded as a buy-in."
    grant = partial(attempt, partial(host.grant_rebuy, player))
    confirm("Grant a rebuy?", f"{name} gets {amount} more. {note}", f"Grant {amount}", grant)


def confirm_strike(host: Host, player: PlayerId, attempt: Attempt) -> None:
    """Ask before striking a guest from the night."""
    frozen = host.floor.nights.stage in ("final", "podium")
    note = "They lose their seat, their place and any raffle tickets or prize, and their name leaves every screen."
    undoing = "This cannot be undone." if frozen else "You can let them back in until play ends."
    title = f"Strike {host.floor.guests.name(player)} from the night?"
    confirm(title, f"{note} {undoing}", "Strike", partial(attempt, partial(host.strike, player)))
