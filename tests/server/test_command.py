"""The command: whatever is wrong, it ends in a line that names the cause, and the store is left alone."""

import re
import signal
import socket
import sqlite3
import subprocess
import tomllib
from contextlib import closing

import psutil
import pytest

from engine.house.store.database import Database
from tests.serving import MAIN, ROOT, Server, environment, free_port
from ui.site.address import Address, best_address


def refusal(*flags, data, **options):
    arguments = [*MAIN, "--no-browser", "--port", str(free_port()), "--data", str(data), *flags]
    ended = subprocess.run(arguments, capture_output=True, text=True, timeout=60, env=environment(), **options)
    assert ended.returncode != 0
    assert "Traceback" not in ended.stderr
    return ended.stderr.splitlines()[-1]


@pytest.fixture
def store(tmp_path):
    Database.open(tmp_path).close()
    return tmp_path / "upcard.db"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--frobnicate"], "--frobnicate"),
        (["--port", "70000"], "--port"),
        (["--rules", "vegas"], "neither a file nor a preset (classic,"),
        (["--rules", "."], "directory"),
        (["--rules", "~no such user/x.toml"], "--rules: ~no such user is nobody’s home folder"),
        (["--restore", "~no such user/x.db"], "--restore: ~no such user is nobody’s home folder"),
        (["--restore", "nowhere.db"], "--restore: There is no file"),
        (["--restore", "a.db", "--backup", "b.db"], "not both"),
        (["--stack", "A 1"], "--stack: “1” is not a card"),
        (["--rules", "single-deck", "--stack", "A A A A A"], "too many"),
        (["--bankroll", "-5"], "--bankroll: The amount cannot be negative"),
        (["--bankroll", "9999999999999"], "The most is $1,000,000,000"),
        (["--url", "ftp://example.test"], "--url"),
        (["--host", " "], "--host"),
    ],
)
def test_a_bad_flag_names_its_cause_and_creates_nothing(tmp_path, flags, cause):
    assert cause in refusal(*flags, data=tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_the_version_is_the_packages_and_heads_the_changelog():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert subprocess.check_output([*MAIN, "--version"], text=True, env=environment()) == f"Upcard {version}\n"
    assert re.search("## (.*)", (ROOT / "docs" / "changelog.md").read_text(encoding="utf-8"))[1] == version


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "already in use" in refusal("--port", str(busy.getsockname()[1]), data=tmp_path)


def test_a_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").write_text("mine")
    assert "Cannot write to the data folder" in refusal(data=tmp_path / "file" / "data")


def test_a_store_in_use_by_another_copy(tmp_path):
    with closing(Database.open(tmp_path)):
        assert "Another copy" in refusal(data=tmp_path)


def test_a_store_from_a_newer_release(store):
    with closing(sqlite3.connect(store)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = store.read_bytes()
    assert "newer release" in refusal(data=store.parent)
    assert store.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda _: b"not a database" * 500,
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + b"\xff" * 4096 + data[12288:],
        lambda data: data[:68] + b"ELSE" + data[72:],
    ],
    ids=["emptied", "overwritten", "cut short", "a bad page", "another program's"],
)
def test_a_damaged_store(store, damage):
    store.write_bytes(damaged := damage(store.read_bytes()))
    assert "damaged" in refusal(data=store.parent)
    assert store.read_bytes() == damaged


def test_a_disk_too_full_to_start_on_leaves_no_half_made_store(tmp_path):
    resource = pytest.importorskip("resource")

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    assert "disk is full" in refusal(data=tmp_path, preexec_fn=no_room)
    Database.open(tmp_path).close()


def test_it_listens_on_loopback_keeps_to_its_data_folder_and_stops_cleanly(tmp_path):
    with Server(tmp_path, "--bankroll", " $2,500.00") as server:
        assert "2,500" in server.request("/").text
        listening = [each for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"]
        assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(timeout=30) == 0
    assert "Traceback" not in server.output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "server.log"]


@pytest.mark.parametrize(
    ("adapters", "best"),
    [
        ([("lo", "127.0.0.1")], None),
        ([("docker0", "172.17.0.1"), ("eth0", "169.254.3.4"), ("wlan0", "192.168.1.20")], "192.168.1.20"),
        ([("tun0", "10.8.0.2"), ("en0", "172.20.10.3")], "172.20.10.3"),
        ([("VirtualBox Host-Only Adapter", "192.168.56.1"), ("Wi-Fi", "10.0.0.9")], "10.0.0.9"),
        ([("eth0", "203.0.113.5"), ("eth1", "10.1.2.3")], "10.1.2.3"),
    ],
)
def test_the_address_for_phones_is_chosen_from_made_up_adapters(adapters, best):
    assert best_address(adapters) == best


def test_only_lan_or_a_host_opens_the_server_up():
    assert Address.choose(None, 8080, lan=False, url=None).public() is None
    assert Address.choose(None, 8080, lan=True, url=None).host == "0.0.0.0"
    assert Address.choose("192.0.2.7", 81, lan=True, url=None).public() == "http://192.0.2.7:81"
    assert Address.choose(None, 8080, lan=False, url="https://casino.test").public() == "https://casino.test"


def test_a_browser_that_leaves_before_its_answer_is_no_error(tmp_path):
    with Server(tmp_path) as server:
        sheet = re.search(r"/static/\w+/css/base.css", server.request("/").text)[0]
        poll = "/_nicegui_ws/socket.io/?EIO=4&transport=polling"
        for request in (f"GET {sheet}", f"GET {poll}", f"POST {poll}", "GET /history.csv", "GET /favicon.ico") * 30:
            with socket.create_connection(("127.0.0.1", server.port)) as leaving:
                leaving.sendall(f"{request} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert [server.request(sheet).status for _ in range(5)] == [200] * 5
    assert "Traceback" not in server.output
