"""Addresses of pages and static files."""

import hashlib
from pathlib import Path

from nicegui import app, helpers, ui

STATIC = Path(__file__).resolve().parents[2] / "static"
# Browsers keep these for a year, so the address changes whenever any file does.
_STAMP = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(STATIC.rglob("*.*")))).hexdigest()[:8]


def serve() -> None:
    app.add_static_files(f"/static/{_STAMP}", STATIC, max_cache_age=365 * 24 * 3600)


def href(path: str) -> str:
    """Return a path of this site as the browser must ask for it, which differs behind a proxy."""
    return helpers.get_forwarded_prefix(ui.context.client.request) + path


def static(name: str) -> str:
    return href(f"/static/{_STAMP}/{name}")
