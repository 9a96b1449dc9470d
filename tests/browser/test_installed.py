"""The package, installed away from the checkout, plays a hand with its pictures."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.serving import ROOT

PACKAGE = ("pyproject.toml", "README.md", ".gitignore", "engine", "ui", "static")


def run(*command, **options):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **options)


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    [built] = folder.glob("upcard-*.whl")
    return built


def git_url(folder):
    """Of the files as they are now, committed or not."""
    folder.mkdir()
    for name in PACKAGE:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    for command in ("init -q", "add .", "-c user.name=test -c user.email= -c commit.gpgsign=false commit -m test"):
        run("git", *command.split(), cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_plays_a_hand(source, tmp_path, serve, visit, monkeypatch):
    """The new environment borrows this one's dependencies, so nothing is downloaded. It cannot see the checkout."""
    monkeypatch.delenv("PYTHONPATH")
    home = tmp_path / "environment"
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(Path(paths["scripts"], "python"), "-m", "pip", "install", *options, source(tmp_path / "source"), cwd=tmp_path)

    tab = visit(serve("--stack", "Ks 9h Qd 9c", command=[Path(paths["scripts"], "upcard")], cold=True))
    tab.press("deal", "stand")
    expect(tab["balance"]).to_have_text("$1,005")
    assert tab["table"].locator("img").evaluate_all("all => all.map(image => image.naturalWidth > 0)") == [True] * 4
