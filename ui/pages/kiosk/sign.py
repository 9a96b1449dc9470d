"""A sign to print: the title, a join code, and three lines of instructions."""

from engine.house.room.table import SharedTable
from ui.kit.head import head
from ui.kit.node import Node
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
    with Node("sign-page"):
        if not site.address.public():
            Node("problem", room.out_of_reach(loopback_only=site.address.loopback_only), role="alert")
            return
        printer = Node("button primary", "Print this sign", tag="button", type="button", data_testid="print")
        printer.on("click", js_handler="() => window.print()")
        with Node("sign", data_testid="sign"):
            Node("", title, tag="h1", dir="auto")
            if shared:
                Node("sign-table", f"Table {shared.id}")
            Invitation(site.address, shared.settings.code if shared else site.floor.room.code)
            with Node(tag="ol"):
                for step in _STEPS:
                    Node("", step, tag="li")
