"""The README's two commands."""

import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

import main
from tests.serving import ROOT

COMMANDS = re.findall(r"```sh\n(.*?)\n```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)


def test_there_are_two_commands_with_nothing_that_a_shell_reads_its_own_way():
    assert [bool(re.fullmatch(r"python3 [\w./]+", command)) for command in COMMANDS] == [True, True]
    assert all((ROOT / command.split()[1]).is_file() for command in COMMANDS)


def test_continuous_integration_runs_the_readmes_test_command():
    assert f"\n{COMMANDS[1]} " in (ROOT / ".ci" / "run").read_text()


@pytest.mark.parametrize(("version", "fits"), [("4.1.9", False), ("4.2.0", True), ("4.10", True), ("5.0.0", False)])
def test_a_dependency_must_be_between_its_bounds(monkeypatch, version, fits):
    installed = main.metadata.version
    monkeypatch.setattr(main.metadata, "version", lambda name: version if name == "nicegui" else installed(name))
    assert main.has_dependencies() is fits


def test_only_the_dependencies_are_installed_and_pip_shows_its_progress(monkeypatch):
    commands = []
    monkeypatch.setattr(main.subprocess, "call", lambda command, **_: commands.append(command))
    main.install()
    [command] = commands
    assert "nicegui>=4.2,<5" in command and not {"-e", ".", "--quiet"} & set(command)


def test_what_is_sure_to_stop_an_install_is_named_first(monkeypatch):
    monkeypatch.setattr(main.os, "access", lambda *_: False)
    with pytest.raises(SystemExit, match="read-only"):
        main.install()
    monkeypatch.setattr(main, "sys", SimpleNamespace(platform="darwin", version_info=(3, 14, 0), exit=sys.exit))
    monkeypatch.setattr(main.platform, "machine", lambda: "x86_64")
    with pytest.raises(SystemExit, match="Intel Mac"):
        main.install()


@pytest.mark.skipif(os.name == "nt", reason="The stand-in for Python is a shell script.")
def test_a_python_without_the_dependencies_hands_over_to_the_checkouts_environment(tmp_path):
    for name in ("main.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (python := tmp_path / ".venv" / "bin" / "python").parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\nprintf "%s\\n" "$@"; exit 7\n')
    python.chmod(0o755)
    bare = [sys.executable, "-S", "-E", tmp_path / "main.py", "--stack", "A K"]
    ended = subprocess.run(bare, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout.splitlines()) == (7, [str(tmp_path.resolve() / "main.py"), "--stack", "A K"])
