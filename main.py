"""Start Upcard from a checkout: the same command as the installed `upcard`.

A Python that lacks the dependencies hands over to `.venv` in the checkout, which is set up the first time.
"""

import os
import re
import signal
import subprocess
import sys
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def has_dependencies() -> bool:
    """Return whether this Python has every package that pyproject.toml asks for, and a new enough one."""
    import tomllib  # only after the check of Python's version

    def numbers(version: str) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", version)]

    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    least = re.findall(r"^([\w-]+)>=([\d.]+)", "\n".join(wanted), re.MULTILINE)
    try:
        return all(numbers(metadata.version(name)) >= numbers(version) for name, version in least)
    except metadata.PackageNotFoundError:
        return False


def set_up(*arguments: str) -> None:
    """Run a module of this Python, and stop if it fails."""
    if subprocess.call([sys.executable, "-m", *arguments], cwd=ROOT):
        sys.exit(f"upcard: Could not set up {ENVIRONMENT}: see above. Delete that folder before you try again.")


def hand_over() -> None:
    """Run this same command in the checkout's own environment, and never return."""
    if not PYTHON.exists():
        set_up("venv", str(ENVIRONMENT))
    command = [str(PYTHON), str(ROOT / "main.py"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    with subprocess.Popen(command) as server:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the server too, which stops in its own time
        sys.exit(server.wait())


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"upcard: It needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not has_dependencies():
        if Path(sys.prefix).resolve() != ENVIRONMENT.resolve():
            hand_over()
        print(f"Installing Upcard's dependencies in {ENVIRONMENT}. This is done once.", flush=True)
        set_up("pip", "install", "--quiet", "--disable-pip-version-check", "-e", ".")

    from ui.cli import main

    main()
