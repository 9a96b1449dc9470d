"""`/kiosk`: the big screens, and the room's sign."""

from fastapi import Request
from nicegui import ui

from engine.game.refusal import Refused
from ui.kit.refusal_page import refusal_page
from ui.pages.kiosk.room import RoomPage
from ui.pages.kiosk.sign import sign
from ui.pages.kiosk.table import DisplayPage
from ui.site.caller import caller, on_this_machine
from ui.site.site import Site


def register(site: Site) -> None:
    @ui.page("/kiosk")
    def first(request: Request) -> None:
        DisplayPage(site, site.house.database.with_reserve(site.floor.first_table), trusted=on_this_machine(request))

    @ui.page("/kiosk/{display}")
    def other(display: str) -> None:
        try:
            shared = site.reception.by_display(display, caller())
        except Refused as refusal:
            refusal_page("No such display", str(refusal), 404)
            return
        if shared:
            DisplayPage(site, shared, trusted=True)
        else:
            RoomPage(site)

    @ui.page("/j/{code}/sign")  # a browser prints a page's address, so this one holds only what the sign shows
    def printable(code: str) -> None:
        try:
            door = site.reception.by_code(code, caller())
        except Refused as refusal:
            refusal_page("No such sign", str(refusal), 404)
        else:
            sign(site, door.table)
