"""Resends a page after it reconnects, and shows a notice while its connection is stalled."""

from nicegui import ui


def resend_on_reconnecting() -> None:
    """Each time that this page reconnects, have it send the edits that were lost, and send it every element again.

    NiceGUI replays the updates that were missed behind newer ones, so old text would overwrite new.
    """
    client, connected_before = ui.context.client, False

    async def connected() -> None:
        nonlocal connected_before
        again, connected_before = connected_before, True
        if not again:
            return
        try:
            await client.run_javascript("upcard.resendEdits()", timeout=30)  # answered once the replay has arrived
        except TimeoutError:
            return  # it is lost again, and will reconnect again
        for element in client.layout.descendants():
            element.update()

    client.on_connect(connected)


def stall_notice() -> None:
    """Say so when the server has stopped answering. static/insides.js does the timing."""
    client = ui.context.client
    ui.on("pulse", lambda: client.run_javascript(""), args=[])
    ui.label("The connection has stalled. Waiting for the server…").classes("stall").props(
        "role=status data-testid=stall"
    )
