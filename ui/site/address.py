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
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # for the hosts that mean "every network"
_TUNNELS = ("tun", "tap", "utun", "wg", "wireguard", "tailscale", "zt", "ppp", "ipsec", "nordlynx", "proton")
_BRIDGES = ("docker", "podman", "br-", "bridge", "lxd", "lxc", "incus", "cni", "veth", "virbr", "vbox", "vmnet")
_NOWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}  # kept for documentation, so on no network
_HOME_NETWORKS = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int
    url: str | None = None  # from --url

    @classmethod
    def choose(cls, host: str | None, port: int, *, lan: bool, url: str | None) -> "Address":
        """Return the address that the flags `--host`, `--port`, `--lan` and `--url` ask for."""
        if host is not None and not host.strip():
            raise Refused("--host: Give an address, such as 127.0.0.1.")
        default = "0.0.0.0" if lan else "127.0.0.1"
        return cls(host.strip().strip("[]") if host else default, port, url)

    @property
    def local(self) -> str:
        """The URL that a browser on this machine opens."""
        return _http(_LOOPBACK_OF.get(self.host, self.host), self.port)

    @property
    def family(self) -> socket.AddressFamily:
        """The one version of IP that the server listens on: `::` takes no IPv4."""
        return socket.AF_INET6 if ":" in self.host else socket.AF_INET

    @property
    def loopback_only(self) -> bool:
        """Whether only this machine can connect."""
        return self.host.lower() == "localhost" or (is_ip(self.host) and ipaddress.ip_address(self.host).is_loopback)

    def public(self) -> str | None:
        """Return the URL for phones, or None if they cannot reach this server. Wi-Fi comes and goes, so ask anew."""
        if self.url or self.loopback_only:
            return self.url
        if self.host not in _LOOPBACK_OF:
            return self.local
        best = best_address(_own_addresses(self.family), _default_route(self.family))
        return best and _http(best, self.port)

    @property
    def names(self) -> frozenset[str]:
        """The host names that this server answers to, besides IP addresses."""
        machine = socket.gethostname().lower()
        names = {"localhost", self.host.lower(), machine, f"{machine.partition('.')[0]}.local"}
        return frozenset({*names, urlsplit(self.url or "").hostname or "localhost"})


def best_address(candidates: Iterable[tuple[str, str]], routed: str | None = None) -> str | None:
    """Return the address, of some (adapter, address) pairs, that a phone on the same Wi-Fi most likely reaches.

    `routed` is the address on the default route. It wins unless it is a VPN's, which the phone is not on.

    >>> best_address([("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "10.0.0.7")])
    '10.0.0.7'
    """

    def rank(candidate: tuple[str, str]) -> tuple[bool, bool, bool, bool, int]:
        name, ip = candidate[0].lower(), ipaddress.ip_address(candidate[1])
        is_tunnel = name.startswith(_TUNNELS) or "vpn" in name
        is_virtual = is_tunnel or name.startswith(_BRIDGES) or "virtual" in name
        is_way_out = candidate[1] == routed and not is_tunnel
        home = next((place for place, network in enumerate(_HOME_NETWORKS) if ip in network), len(_HOME_NETWORKS))
        return not is_way_out, is_virtual, is_tunnel, ip.is_link_local, home

    usable = [candidate for candidate in candidates if _fits_a_url(candidate[1])]
    return min(usable, key=rank)[1] if usable else None


def _fits_a_url(address: str) -> bool:
    """Return whether another device could use the address. A link-local one of IPv6 needs that device's own zone."""
    ip = ipaddress.ip_address(address)
    return not ip.is_loopback and not (ip.version == 6 and ip.is_link_local)


def _own_addresses(family: socket.AddressFamily) -> list[tuple[str, str]]:
    """Return this machine's addresses of one family, each after the name of its adapter."""
    return [
        (adapter.nice_name, ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 == (family == socket.AF_INET)
    ]


def _default_route(family: socket.AddressFamily) -> str | None:
    """Return this machine's address on its default route, or None if it has no such route.

    Connecting a datagram socket only looks the route up. No packet is sent.
    """
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as unused:
            unused.connect((_NOWHERE[family], 9))
            return str(unused.getsockname()[0])
    except OSError:
        return None


def public_url(text: str) -> str:
    """Return the value of `--url` as a whole URL with no slash at its end, or raise `Refused`.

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
    """Raise `Refused` unless the server could listen at this address."""
    try:
        socket.create_server((address.host, address.port), family=address.family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(f"Port {address.port} is already in use. Choose another with --port.") from None
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise Refused(f"Cannot listen on host {address.host}, port {address.port}: {cause}.") from None
    except (UnicodeError, TypeError):
        raise Refused(f"--host: {quoted(address.host)} is not a host name.") from None


def _http(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
