"""The subcommands that answer and exit."""

import json
import subprocess
import sys

import pytest

from tests.serving import ROOT, environment
from ui.cli import main


@pytest.fixture
def upcard(monkeypatch, capsys):
    """Run the command in this process, and return its exit status, its output and its complaint."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["upcard", *map(str, arguments)])
        status = 0
        try:
            main()
        except SystemExit as ended:
            status = ended.code
        out, err = capsys.readouterr()
        return (1, out, f"{err}{status}\n") if isinstance(status, str) else (status, out, err)

    return run


def facts(upcard, *arguments):
    status, out, err = upcard(*arguments, "--json")
    assert (status, err) == (0, "")
    return json.loads(out)


def test_edge(upcard):
    assert facts(upcard, "edge", "--rules", "shoe")["house_edge"] == pytest.approx(0.00403, abs=1e-5)
    _, out, _ = upcard("edge", "--rules", "casino")
    assert "0.403%" in out and "6.109%" in out


def test_hand(upcard):
    assert facts(upcard, "hand", "K 6", 10)["values"] == pytest.approx(
        {"stand": -0.541, "hit": -0.535, "double": -1.069}, abs=1e-3
    )
    assert facts(upcard, "hand", "K", "6", 10, "--seen", "5 5 5 4 4 4")["best"] == "stand"
    assert facts(upcard, "hand", "K 9", "10 10", "--rules", "double-exposure")["values"]["stand"] == pytest.approx(-1)
    assert facts(upcard, "hand", "6 5 2", "A", "--rules", "spanish-21", "--doubles", 1)["best"] == "surrender"
    assert upcard("hand", "K 6", 10)[1].splitlines()[-3].split() == ["hit", "-0.5347"]


def test_chart(upcard):
    assert facts(upcard, "chart")["chart"]["soft"]["18"]["6"] == "Ds"
    assert "Free pairs" in upcard("chart", "--rules", "free-bet")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["egde"], "egde"),
        (["edge", "--jsno"], "--jsno"),
        (["edge", "--rules", "vegas"], "--rules: vegas is neither a file nor a preset"),
        (["--rules", "strip", "edge"], "Put --rules after edge"),
        (["--kiosk", "chart"], "chart does not take --kiosk"),
        (["hand", "K 6"], "Missing argument"),
        (["hand", "K X", "10"], "“X” is not a card"),
        (["hand", "K 6 6", "10"], "bust"),
        (["hand", "K 6", "10", "--rules", "double-exposure"], "both of the dealer's cards"),
        (["hand", "A 6", "A", "--rules", "single-deck", "--seen", "A A A"], "Too many aces: 5 are given"),
    ],
)
def test_a_mistake_gets_one_line_and_a_failing_status(upcard, arguments, cause):
    status, out, err = upcard(*arguments)
    assert status and not out
    assert err.startswith("upcard: ") and cause in err and err.count("\n") == 1


def test_they_open_no_store_import_no_nicegui_and_are_quiet_in_a_pipe():
    script = """
import sys
from ui.cli import main
sys.addaudithook(lambda event, _: event == "sqlite3.connect" and sys.exit("a store was opened"))
for sys.argv[1:] in (["edge"], ["hand", "K 6", "10"], ["chart", "--rules", "spanish-21"]):
    main()
assert "nicegui" not in sys.modules
"""
    narrow = environment() | {"PYTHONIOENCODING": "cp1252"}  # as in a pipe on Windows
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=ROOT, env=narrow, timeout=600)
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert "S5′" in ended.stdout.decode()
