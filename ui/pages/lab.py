"""`/lab`."""

from ui.site import Site


def register(site: Site) -> None:
    pass
