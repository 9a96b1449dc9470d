"""Where a request comes from."""

import ipaddress

from nicegui import ui
from starlette.requests import Request

from ui.site.address import is_ip, split_host

_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


def caller() -> str:
    """Return the network address that this page was asked for from."""
    return ui.context.client.ip


def on_this_machine(request: Request) -> bool:
    """Return whether a request came straight from a browser on the server's own machine.

    A proxy connects from here too. It gives itself away by a header of its own, by HTTP/1.0, which no browser
    speaks, or by passing on a `Host` that is not the very address and port that took the request.
    """
    if request.scope["http_version"] == "1.0" or any(name.startswith(_PROXY_HEADERS) for name in request.headers):
        return False
    own_address, own_port = request.scope["server"]
    name, port = split_host(request.headers.get("host", ""))

    def is_own(address: str) -> bool:
        return address == own_address or (is_ip(address) and ipaddress.ip_address(address).is_loopback)

    asked_for_here = (name in ("localhost", "0.0.0.0") or is_own(name)) and (port or "80") == str(own_port)
    return asked_for_here and request.client is not None and is_own(request.client.host)
