"""Start Upcard from a checkout: the same command as the installed `upcard`.

A Python that lacks the dependencies hands over to `.venv` in the checkout, which is set up the first time.
"""

import os
import platform
import re
import signal
import subprocess
import sys
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def dependencies() -> "list[str]":
    """Return the requirements in pyproject.toml."""
    import tomllib  # only after the check of Python's version

    return list(tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"])


def has_dependencies() -> bool:
    """Return whether this Python has every dependency, in a version between its bounds."""

    def numbers(version: str) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", version)]

    bounds = re.findall(r"^([\w-]+)>=([\d.]+),<([\d.]+)$", "\n".join(dependencies()), re.MULTILINE)
    try:
        return all(numbers(least) <= numbers(metadata.version(name)) < numbers(limit) for name, least, limit in bounds)
    except metadata.PackageNotFoundError:
        return False


def check_installable() -> None:
    """Stop with the cause if the dependencies are sure not to install."""
    if sys.platform == "darwin" and platform.machine() == "x86_64" and sys.version_info >= (3, 14):
        sys.exit("upcard: On an Intel Mac it needs Python 3.11 to 3.13, because numba has no build for a later one.")
    folder = ENVIRONMENT if ENVIRONMENT.exists() else ROOT
    if not os.access(folder, os.W_OK):
        sys.exit(f"upcard: {folder} is read-only, so its dependencies cannot go there. Copy Upcard to your own folder.")


def set_up(*arguments: str) -> None:
    """Run a module of this Python with its output on standard error, and stop if it fails."""
    if subprocess.call([sys.executable, "-m", *arguments], cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"upcard: Could not set up {ENVIRONMENT}: see above. Delete that folder before you try again.")


def hand_over() -> None:
    """Run this same command in the checkout's own environment, and never return."""
    if not PYTHON.exists():
        check_installable()
        print(f"Making {ENVIRONMENT}.", file=sys.stderr, flush=True)
        set_up("venv", str(ENVIRONMENT))
    command = [str(PYTHON), str(ROOT / "main.py"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    with subprocess.Popen(command) as server:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the server too, which stops in its own time
        sys.exit(server.wait())


def install() -> None:
    """Install the dependencies, but not Upcard: on Windows, Python 3.11 cannot start with a non-ASCII path to it."""
    check_installable()
    print(f"Installing Upcard's dependencies in {ENVIRONMENT}. This is done once.", file=sys.stderr, flush=True)
    set_up("pip", "install", "--disable-pip-version-check", *dependencies())


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"upcard: It needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not has_dependencies():
        if Path(sys.prefix).resolve() != ENVIRONMENT.resolve():
            hand_over()
        install()

    from ui.cli import main

    main()
