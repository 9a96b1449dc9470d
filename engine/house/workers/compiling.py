"""The child process that fills the kernel cache: it is given a module's name, and runs that module's `warm()`."""

import importlib
import os
import signal
import sys
import threading
import time

_PULSE_SECONDS = 0.2


def _end_with_the_server() -> None:
    """Write to the pipe that the server reads, and exit when that fails, so that `kill -9` leaves no child behind.

    Waiting to read from a pipe would be simpler, but on Windows a thread blocked on stdin also blocks loading a DLL.
    """
    try:
        while True:
            os.write(sys.stdout.fileno(), b".")
            time.sleep(_PULSE_SECONDS)
    finally:
        os._exit(1)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    try:
        importlib.import_module(sys.argv[1]).warm()
    except Exception as error:
        sys.exit(f"{type(error).__name__}: {error}")
