"""Tells the person when the server has stopped answering. static/stall.js does the timing."""

from html import escape

from nicegui import ui

from ui.kit.assets import static
from ui.kit.node import Node


def stall_notice() -> None:
    """Add the notice to this page, and answer the browser whenever it asks if the server is still there."""
    client = ui.context.client
    ui.add_head_html(f'<script defer src="{escape(static("stall.js"))}"></script>')
    ui.on("pulse", lambda: client.run_javascript(""), args=[])
    Node("stall", "The connection has stalled. Waiting for the server…", role="status", data_testid="stall")
