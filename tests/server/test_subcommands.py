"""The subcommands that answer and exit."""

import json
import math
import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from engine.analysis import simulate
from engine.game import Rules
from engine.lab import make_plan
from tests.serving import MAIN, ROOT, environment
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


def test_indices(upcard):
    rows = facts(upcard, "chart", "--rules", "shoe", "--system", "Hi-Lo")["indices"]
    assert {"hand": "Insurance", "index": 3, "at_or_above": "insure", "below": "decline"}.items() <= rows[0].items()


@pytest.mark.parametrize("preset", ["shoe", "spanish-21", "free-bet", "double-exposure"])
def test_flat_bets_lose_the_house_edge(upcard, preset):
    found = facts(upcard, "simulate", "--rules", preset, "--rounds", "2e6")
    assert (found["rounds"], found["complete"], found["score"]) == (2_000_000, True, 0)
    assert abs(found["mean"] + facts(upcard, "edge", "--rules", preset)["house_edge"]) < 4 * found["std_error"] < 0.004


def test_a_system_and_its_plan_file_give_the_same_figures_as_python(upcard, tmp_path):
    (tmp_path / "plan.toml").write_text('system = "hi-opt-2"\nrules = "single-deck"')
    common = "simulate", "--rules", "double-deck", "--rounds", "4,000,000"
    found = facts(upcard, *common, "--system", "hi-opt-2", "--ace-side-count")
    assert found == facts(upcard, *common, "--plan", tmp_path / "plan.toml", "--threads", 1)
    plain = facts(upcard, *common, "--system", "hi-opt-2")
    assert found["mean"] != plain["mean"]
    assert (found["system"], found["ace_side_count"], plain["ace_side_count"]) == ("hi-opt-2", True, False)
    result = simulate(make_plan(Rules.preset("double-deck"), "hi-opt-2"), rounds=4_000_000)
    assert (found["mean"], found["by_count"]) == (result.mean, result.by_count)

    deviation = result.std_error * 2000  # of a round, in bets of $5; there are 100 rounds an hour, and $10,000
    assert result.hourly == pytest.approx(result.mean * 500) and result.mean > 0
    assert result.score == pytest.approx(10**6 * (result.mean / deviation) ** 2)
    assert result.risk_of_ruin == pytest.approx(math.exp(-2 * result.mean * 2000 / deviation**2))
    assert result.bankroll_for(result.risk_of_ruin) == pytest.approx(10_000)
    assert result.trip_risk(10_000, hours=20) == pytest.approx(found["trip_risk"])
    assert sum(row["frequency"] for row in result.by_count) == pytest.approx(1)
    assert f"{result.score:.1f}" in upcard(*common, "--plan", tmp_path / "plan.toml")[1]


def test_a_plan_file_says_how_many_rounds_unless_the_flag_does(upcard, tmp_path):
    (tmp_path / "plan.toml").write_text("system = flat\nrounds = 2,000")
    assert facts(upcard, "simulate", "--plan", tmp_path / "plan.toml")["rounds"] == 2000
    assert facts(upcard, "simulate", "--plan", tmp_path / "plan.toml", "--rounds", "0.5 million")["rounds"] == 500_000


def test_the_table_says_whether_aces_were_counted_apart(upcard):
    common = "simulate", "--rules", "double-deck", "--rounds", 1000, "--system", "hi-opt-2"
    assert "Hi-Opt II with no side count of aces" in upcard(*common)[1]
    assert "Hi-Opt II with a side count of aces" in upcard(*common, "--ace-side-count")[1]


def test_the_shortest_run_is_still_json(upcard):
    assert facts(upcard, "simulate", "--rounds", 1)["std_error"] is None


@pytest.mark.skipif(os.name == "nt", reason="It needs a pseudo-terminal.")
def test_a_terminal_shows_progress_and_ctrl_c_prints_the_figures_so_far():
    screen, terminal = os.openpty()
    arguments = [*MAIN, "simulate", "--rounds", "2e9", "--threads", "1", "--json"]
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a job in the background is born deaf to it
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=terminal, preexec_fn=heeding) as running:
        os.close(terminal)
        shown = b""
        while b"% of 2,000,000,000 rounds" not in shown:
            shown += os.read(screen, 1000)
        running.send_signal(signal.SIGINT)
        found = json.loads(running.communicate(timeout=60)[0])
    os.close(screen)
    assert (running.returncode, found["complete"]) == (130, False)
    assert 0 < found["rounds"] < 2e9 and abs(found["mean"]) < 0.01


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["egde"], "egde"),
        (["edge", "--jsno"], "--jsno"),
        (["edge", "--rules", "vegas"], "--rules: vegas is neither a file nor a preset"),
        (["--rules", "strip", "edge"], "Put --rules after edge"),
        (["--kiosk", "chart"], "chart does not take --kiosk"),
        (["simulate", "--rounds", "many"], "--rounds: “many” is not a number"),
        (["simulate", "--rounds", "1e12"], "from 1 to 100,000,000,000"),
        (["simulate", "--threads", "0"], "threads must be"),
        (["simulate", "--system", "red-7"], "The systems are hi-lo,"),
        (["simulate", "--system", "hi-lo", "--ace-side-count"], "gives aces no value"),
        (["simulate", "--ace-side-count"], "needs a --system"),
        (["simulate", "--system", "ko", "--rules", "spanish-21"], "Counting is for blackjack"),
        (["simulate", "--plan", "nowhere.toml"], "Cannot read nowhere.toml"),
        (["simulate", "--plan", "a.toml", "--system", "ko"], "its own count"),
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
for command in ("edge", "hand K 6 10", "chart --rules spanish-21", "simulate --rounds 9"):
    sys.argv[1:] = command.split()
    main()
assert "nicegui" not in sys.modules
"""
    narrow = environment() | {"PYTHONIOENCODING": "cp1252"}  # as in a pipe on Windows
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=ROOT, env=narrow, timeout=600)
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert "S5′" in ended.stdout.decode()
