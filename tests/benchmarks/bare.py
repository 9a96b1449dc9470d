"""A bare NiceGUI page to measure the table against: a press changes five labels and a picture, and stores nothing."""

import sys

from nicegui import ui


@ui.page("/")
def page():
    def press():
        table.props["data-step"] += 1
        for label in labels[:5]:
            label.text = str(table.props["data-step"])
        with table.clear():
            ui.element("img")

    table = ui.element().props("data-testid=table")
    table.props["data-step"] = 0
    labels = [ui.label("0") for _ in range(125)]
    ui.element("button").props("data-testid=deal").on("click", press, args=[])
    ui.add_head_html("<script>const upcard = {images: []}</script>")


if __name__ == "__main__":
    port = int(sys.argv[sys.argv.index("--port") + 1])
    ui.run(host="127.0.0.1", port=port, reload=False, show=False, binding_refresh_interval=None)
