"""A sign to print: the title, a join code, and three lines of instructions."""

from nicegui import ui

from engine.house.room.table import SharedTable
from ui.kit.buttons import button
from ui.kit.elements import box, heading, tagged
from ui.kit.head import head
from ui.pages.kiosk.invitation import Invitation
from ui.site.site import Site
from ui.words import room

_STEPS = (
    "Join our Wi-Fi, and scan the code with your phone’s camera.",
    "Type your name, and press Sit down.",
    "Bet, and play your hand on your phone. The chips are free.",
)


def sign(site: Site, shared: SharedTable | None) -> None:
    """Build the sign for one table or, with None, for the room."""
    title = site.floor.room.title or "Blackjack"
    head(f"Sign for {title}", ("sign",))
    with box("sign-page"):
        if not site.address.public():
            ui.label(room.out_of_reach(loopback_only=site.address.loopback_only)).classes("problem").props("role=alert")
            return
        printer = button("Print this sign", None, "primary", data_testid="print")
        printer.on("click", js_handler="() => window.print()")
        with box("sign", data_testid="sign"):
            heading(title, level=1, dir="auto")
            if shared:
                ui.label(f"Table {shared.id}").classes("sign-table")
            Invitation(site.address, shared.settings.code if shared else site.floor.room.code)
            with box(tag="ol"):
                for step in _STEPS:
                    tagged("li", step)
