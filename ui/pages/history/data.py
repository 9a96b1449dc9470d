"""A player's say over their data: export it, start afresh, or delete it."""

from functools import partial

from nicegui import Client, ui

from engine.game.money import dollars
from engine.game.refusal import Refused
from engine.house.history.erasing import erase
from ui.felt.frame import Frame
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.forms import Problem
from ui.kit.node import Node, link

_OTHERS = "Other players keep their own record of any table that you shared, and a casino night keeps its standings"


def data_panel(frame: Frame) -> None:
    with Node("panel", tag="section"):
        Node("", "Your data", tag="h2")
        Node("lead", "It is kept on this server, and only this browser can open it.", tag="p")
        with Node("row-of"):
            link("Download as CSV", "/history.csv", "button", download="upcard-history.csv", data_testid="csv")
            button("Start afresh", partial(_confirm, frame, everything=False), "danger", data_testid="afresh")
            button("Delete all my data", partial(_confirm, frame, everything=True), "danger", data_testid="delete")


def _confirm(frame: Frame, *, everything: bool) -> None:
    site = frame.site
    if everything:
        title, verb = "Delete all your data?", "Delete everything"
        warning = (
            "Your rounds, chips, settings, name and training will all be deleted.",
            f"{_OTHERS}, without your name.",
        )
    else:
        title, verb = "Start afresh?", "Erase and start afresh"
        warning = (
            f"Your rounds and chips will be erased, and you will start again with "
            f"{dollars(site.house.defaults.bankroll)}. Your rules, settings and training stay.",
            f"{_OTHERS}.",
        )

    async def go_ahead() -> None:
        problem.set_text("")
        confirm.set(disabled=True).set_text("Erasing…")
        try:
            await erase(site.house, site.historian, frame.player, everything=everything)
        except Refused as refusal:
            problem.set_text(str(refusal))
            confirm.set(disabled=None).set_text(verb)
            return
        site.floor.announce()
        for client in list(Client.instances.values()):
            if client.request.session.get("player") == frame.player:
                with client:
                    ui.navigate.reload()

    dialog = Dialog(title, "erasing")
    with dialog.body:
        for sentence in (*warning, "This cannot be undone."):
            Node("", sentence, tag="p")
    with dialog.foot:
        problem = Problem().set(data_testid="erase-problem")
        button("Cancel", dialog.close)
        confirm = button(verb, go_ahead, "danger", data_testid="confirm")
