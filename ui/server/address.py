"""Where the server listens, and the address that other devices reach it by."""

import errno
import ipaddress
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

from engine.game.refusal import Refused, quoted

MAX_URL = 200
_EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "tap", "utun", "wg", "tailscale", "zt")
_HOME_NETWORKS = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int
    url: str | None = None  # from --url

    @classmethod
    def choose(cls, host: str | None, port: int, *, lan: bool, url: str | None) -> "Address":
        if host is not None and not host.strip():
            raise Refused("--host: Give an address, such as 127.0.0.1.")
        return cls(host.strip().strip("[]") if host else "0.0.0.0" if lan else "127.0.0.1", port, url)

    @property
    def local(self) -> str:
        """For a browser on this machine."""
        return _http("127.0.0.1" if self.host == "0.0.0.0" else "::1" if self.host == "::" else self.host, self.port)

    @property
    def loopback_only(self) -> bool:
        return self.host.lower() == "localhost" or (is_ip(self.host) and ipaddress.ip_address(self.host).is_loopback)

    def public(self) -> str | None:
        """For phones; None if they cannot reach this server. It is looked up each time, as Wi-Fi comes and goes."""
        if self.url or self.loopback_only:
            return self.url
        if self.host not in _EVERYWHERE:
            return self.local
        adapters = ifaddr.get_adapters()
        best = best_address((adapter.nice_name, str(ip.ip)) for adapter in adapters for ip in adapter.ips if ip.is_IPv4)
        return best and _http(best, self.port)

    @property
    def names(self) -> frozenset[str]:
        """The host names that this server answers to, besides IP addresses."""
        machine = socket.gethostname().lower()
        names = {"localhost", self.host.lower(), machine, f"{machine.partition('.')[0]}.local"}
        return frozenset({*names, urlsplit(self.url or "").hostname or "localhost"})


def best_address(candidates: Iterable[tuple[str, str]]) -> str | None:
    """Of (adapter, IPv4 address) pairs, the one that a phone on the same Wi-Fi most likely reaches.

    >>> best_address([("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "10.0.0.7")])
    '10.0.0.7'
    """

    def rank(candidate: tuple[str, str]) -> tuple[bool, bool, int]:
        name, ip = candidate[0].lower(), ipaddress.ip_address(candidate[1])
        home = next((place for place, network in enumerate(_HOME_NETWORKS) if ip in network), len(_HOME_NETWORKS))
        return name.startswith(_VIRTUAL) or "virtual" in name, ip.is_link_local, home

    usable = [candidate for candidate in candidates if not ipaddress.ip_address(candidate[1]).is_loopback]
    return min(usable, key=rank)[1] if usable else None


def public_url(text: str) -> str:
    """
    >>> public_url(" Casino.Example:8080/ "), public_url("HTTPS://casino.example/play")
    ('http://casino.example:8080', 'https://casino.example/play')
    """
    text = text.strip()
    wrong = Refused(f"{quoted(text)} is not an address such as http://192.168.1.20:8080.")
    if len(text) > MAX_URL:
        raise Refused(f"An address can have at most {MAX_URL} characters.")
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        raise wrong from None
    if not usable or parts.query or parts.fragment or parts.username or any(mark in text for mark in ' "<>\\'):
        raise wrong
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}"


def split_host(header: str) -> tuple[str, str]:
    """Return the name and the port, if any, in a `Host` header.

    >>> split_host("Casino.test"), split_host("[::1]:8080")
    (('casino.test', ''), ('::1', '8080'))
    """
    name, _, port = header[1:].partition("]") if header.startswith("[") else header.partition(":")
    return name.lower(), port.removeprefix(":")


def is_ip(name: str) -> bool:
    """Return whether a host is written as an IP address."""
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def check_free(address: Address) -> None:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        socket.create_server((address.host, address.port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(f"Port {address.port} is already in use. Choose another with --port.") from None
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise Refused(f"Cannot listen on host {address.host}, port {address.port}: {cause}.") from None
    except (UnicodeError, TypeError):
        raise Refused(f"--host: {quoted(address.host)} is not a host name.") from None


def _http(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
