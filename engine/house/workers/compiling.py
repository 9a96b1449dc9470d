"""The child process that fills the kernel cache: it is given a module's name, and runs its `warm()`."""

import importlib
import os
import signal
import sys
import threading


def _end_with_the_server() -> None:
    """The server holds the other end of this pipe, so not even `kill -9` leaves this process behind."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    importlib.import_module(sys.argv[1]).warm()
    os._exit(0)
