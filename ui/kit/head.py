"""The title, style sheets and script of a page."""

from html import escape

from nicegui import ui

from ui.kit.assets import static


def head(title: str, styles: tuple[str, ...] = ()) -> None:
    """Give this page its title and its script, and the sheets in static/css that `styles` names."""
    ui.page_title(f"{title} · Upcard")
    sheets = (escape(static(f"css/{name}.css")) for name in ("base", "forms", "rules", *styles))
    scripts = (escape(static(f"{name}.js")) for name in ("upcard", "insides"))
    modules = (escape(static(f"{name}.js")) for name in ("keys", "sound"))
    ui.add_head_html(
        "".join(f'<link rel="stylesheet" href="{sheet}">' for sheet in sheets)
        + "".join(f'<script src="{script}"></script>' for script in scripts)
        + "".join(f'<script type="module" src="{module}"></script>' for module in modules)
        + '<meta name="theme-color" content="#0b1210">'
    )
