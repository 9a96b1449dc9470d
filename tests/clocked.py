"""The `upcard` command with a clock that stands still until a test moves it, through `/advance?seconds=N`."""

import math
import sys
from functools import partial
from pathlib import Path

ROOT = Path(__file__).parents[1]
CLOCKED = (sys.executable, __file__)
START = 1_800_000_000


def main():
    sys.path[0] = str(ROOT)
    from nicegui import app

    from engine.house.play.clock import Uptime
    from ui import cli
    from ui.server import app as server

    kept = Path("clock")  # in the server's own folder, so that a restart finds the same time
    time = [float(kept.read_text()) if kept.exists() else START]

    @app.get("/advance")
    def advance(seconds: float):
        time[0] += seconds
        kept.write_text(str(time[0]))

    server.serve = partial(server.serve, now=lambda: time[0], uptime=Uptime(lambda: time[0], math.inf))
    cli.main()


if __name__ == "__main__":
    main()
