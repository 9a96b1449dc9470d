"""`--lan` as a party has it: the server, a display and a phone at three addresses on one network.

The network is three namespaces that this test makes, and none of them has a way out.
"""

import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.books import check_books
from tests.browser.room import TV
from tests.browser.tab import PHONE, Tab
from tests.chromium import QUIET, system_chromium
from tests.serving import MAIN, Server

SERVER, DISPLAY, POCKET = (f"192.168.77.{number}" for number in (1, 2, 3))


class Machine:
    """A network namespace, which lasts as long as the process that waits in it."""

    def __init__(self, stack, *unshare):
        holder = subprocess.Popen([*unshare, "sh", "-c", "echo; cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        stack.enter_context(holder)
        if not holder.stdout.readline():
            pytest.skip("This user may not make a network namespace.")
        self.pid = holder.pid
        self.enter = ("nsenter", f"--target={holder.pid}", "--user", "--net", "--preserve-credentials")

    def ip(self, *commands):
        return subprocess.run([*self.enter, "ip", "-batch", "-"], input="\n".join(commands), text=True).returncode == 0


class LanServer(Server):
    def request(self, path):
        """The test is not on the server's network, so it reads the terminal and that network's list of sockets."""
        sockets = Path(f"/proc/{self.process.pid}/net/tcp").read_text()
        if "key=" not in self.output or f":{self.port:04X} " not in sockets:
            raise ConnectionRefusedError


@pytest.fixture
def network():
    """The server's machine, which also has a container bridge, and two others on its Wi-Fi."""
    if missing := [name for name in ("ip", "unshare", "nsenter") if not shutil.which(name)]:
        pytest.skip(f"A network namespace needs {' and '.join(missing)}, from iproute2 and util-linux.")
    with ExitStack() as stack:
        hub = Machine(stack, "unshare", "--map-root-user", "--net")
        others = [Machine(stack, *hub.enter, "unshare", "--net") for _ in range(2)]
        commands = ["link set lo up"]
        for name, address in (("docker0", "192.168.0.1"), ("wlan0", SERVER)):
            commands += [
                f"link add name {name} type bridge",
                f"addr add {address}/24 dev {name}",
                f"link set {name} up",
            ]
        for number, other in enumerate(others):
            commands.append(f"link add name port{number} type veth peer name eth0 netns {other.pid}")
            commands.append(f"link set port{number} master wlan0 up")
        if not hub.ip(*commands):
            pytest.skip("This kernel has no bridges or veth pairs.")
        for other, address in zip(others, (DISPLAY, POCKET), strict=True):
            assert other.ip("link set lo up", f"addr add {address}/24 dev eth0", "link set eth0 up")
        yield hub, *others


def browser_on(machine, chromium, script):
    command = shlex.join([*machine.enter, system_chromium() or chromium.executable_path])
    script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    script.chmod(0o700)
    return chromium.launch(executable_path=script, args=[*QUIET, "--no-proxy-server"])


def test_a_display_and_a_phone_play_from_other_addresses(network, browser, tmp_path):
    hub, television, pocket = network
    with (
        LanServer(tmp_path, "--lan", "--stack", "10 7 10 10", command=(*hub.enter, *MAIN)) as server,
        browser_on(television, browser.browser_type, tmp_path / "television") as big,
        browser_on(pocket, browser.browser_type, tmp_path / "pocket") as small,
    ):
        url, errors = f"http://{SERVER}:{server.port}", []
        assert f"reach it at {url}" in server.output
        display, phone = Tab(big.new_page(viewport=TV), url), Tab(small.new_page(viewport=PHONE, has_touch=True), url)
        for tab in (display, phone):
            tab.page.on("pageerror", errors.append)

        display.goto("/kiosk")
        expect(display["table"]).to_be_visible()
        assert (display["join-link"].count(), display.page.evaluate("isSecureContext")) == (0, False)
        display.goto(re.search(r"/host\?key=\S+", server.output)[0])
        room_link = display["room-link"].get_attribute("href")
        display.goto(display["display-link"].get_attribute("href") + "?speed=instant")
        assert re.fullmatch(f"{url}/j/[A-Z]+", display["join-link"].get_attribute("href"))
        expect(display["table"]).to_contain_text("Scan to play")

        phone.page.goto(f"{room_link}?speed=instant")
        phone.connected()["name"].fill("Ann")
        phone["sit"].tap()
        phone.phase("betting")
        phone.deal(25)
        expect(display["table"]).to_contain_text("Ann to play")
        phone.press("stand")
        expect(phone["balance"]).to_have_text("$1,025")
        expect(display["seat"].filter(has_text="Ann")).to_contain_text("Win $25")
        assert not errors
    assert "Traceback" not in server.output, server.output
    check_books(server.data / "upcard.db")
