"""The address for phones, on a made-up network, and who counts as this machine."""

import subprocess
import sys

import pytest
from starlette.requests import Request

from tests.serving import ROOT
from ui.site.address import best_address
from ui.site.caller import on_this_machine

# Two adapters joined to each other and to nothing else. The second has the default routes.
NETWORK = """
ip link add enp1 type veth peer name wlp2
ip address add 192.168.122.1/24 dev enp1; ip address add fd00:1::1/64 dev enp1 nodad
ip address add 172.20.10.3/24 dev wlp2; ip address add fd00:2::3/64 dev wlp2 nodad
ip link set enp1 up; ip link set wlp2 up
ip route add default via 172.20.10.1; ip route add default via fd00:2::1
"""
ASK = "from ui.site.address import Address; print(*(Address(host, 80).public() for host in ('0.0.0.0', '::')))"


def in_a_new_network(script):
    command = ["sh", "-c", 'exec unshare --map-root-user --net sh -ec "$0"', script]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)


@pytest.mark.skipif(sys.platform != "linux", reason="It makes a network namespace.")
def test_phones_are_given_the_default_routes_address_in_the_family_that_is_served():
    if in_a_new_network(NETWORK).returncode:
        pytest.skip("This machine cannot make a network namespace with both versions of IP.")
    found = in_a_new_network(f'{NETWORK}"{sys.executable}" -c "{ASK}"')
    assert found.stdout.split() == ["http://172.20.10.3:80", "http://[fd00:2::3]:80"], found.stderr


@pytest.mark.parametrize(
    ("adapters", "routed", "best"),
    [
        ([("lxdbr0", "10.94.1.1"), ("wlan0", "172.20.10.3")], None, "172.20.10.3"),
        ([("bridge100", "192.168.64.1"), ("en0", "10.0.0.9")], None, "10.0.0.9"),
        ([("mybr", "192.168.64.1"), ("en0", "10.0.0.9")], "10.0.0.9", "10.0.0.9"),
        ([("br-lan", "10.0.0.9"), ("eth1", "192.168.5.1")], "10.0.0.9", "10.0.0.9"),
        ([("utun3", "10.8.0.2"), ("en0", "172.20.10.3")], "10.8.0.2", "172.20.10.3"),
        ([("lo", "::1"), ("en0", "fe80::1")], None, None),
    ],
)
def test_the_default_route_wins_unless_it_is_a_tunnel(adapters, routed, best):
    assert best_address(adapters, routed) == best


def request(client="127.0.0.1", server="127.0.0.1", host="127.0.0.1:8080", version="1.1", **headers):
    lines = [(name.replace("_", "-").encode(), value.encode()) for name, value in {"host": host, **headers}.items()]
    ends = {"client": (client, 50000), "server": (server, 8080)}
    return Request({"type": "http", "http_version": version, "headers": lines, **ends})


@pytest.mark.parametrize(
    "direct",
    [
        {},
        {"host": "LocalHost:8080"},
        {"client": "::1", "server": "::1", "host": "[::1]:8080"},
        {"client": "10.0.0.9", "server": "10.0.0.9", "host": "10.0.0.9:8080"},
    ],
    ids=str,
)
def test_a_browser_here_is_on_this_machine(direct):
    assert on_this_machine(request(**direct))


@pytest.mark.parametrize(
    "other",
    [
        {"client": "10.0.0.7", "server": "10.0.0.9", "host": "localhost:8080"},
        {"x_forwarded_for": "127.0.0.1"},
        {"client": "10.0.0.9", "server": "10.0.0.9", "host": "10.0.0.9:8080", "x_forwarded_for": "10.0.0.7"},
        {"forwarded": "for=10.0.0.7"},
        {"x_real_ip": "10.0.0.7"},
        {"via": "1.1 proxy"},
        {"version": "1.0"},
        {"host": "casino.test"},
        {"host": "10.0.0.9:8080"},
        {"host": "localhost:8443"},
    ],
    ids=str,
)
def test_no_other_device_and_no_proxied_visitor_is(other):
    assert not on_this_machine(request(**other))
