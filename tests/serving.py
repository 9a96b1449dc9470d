"""A real Upcard server in a child process, on loopback."""

import http.client
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
MAIN = (sys.executable, str(ROOT / "main.py"))
START_SECONDS = 60

os.environ["PYTHONPATH"] = str(ROOT)  # Upcard is not installed, and the scripts that tests start import it


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment():
    """NiceGUI changes its behaviour when it sees that pytest is running."""
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}


class Server:
    def __init__(self, folder, *flags, command=MAIN):
        self.folder, self.flags, self.command = Path(folder), flags, command
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        self.log = self.folder / "server.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    def start(self, **options):
        """Start it, with any further options of `Popen`, and wait until it answers."""
        arguments = [*self.command, "--no-browser", "--port", str(self.port), "--data", str(self.data), *self.flags]
        self.process = self.launch(arguments, **options)
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                self.request("/favicon.ico")
            except OSError:
                time.sleep(0.02)
            else:
                return self
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def launch(self, arguments, **options):
        with self.log.open("a") as log:
            return subprocess.Popen(arguments, stdout=log, stderr=log, env=environment(), cwd=self.folder, **options)

    def request(self, path, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
            response = connection.getresponse()
            response.text = response.read().decode(errors="replace")
            return response
        finally:
            connection.close()

    def kill(self):
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    @property
    def output(self):
        return self.log.read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
