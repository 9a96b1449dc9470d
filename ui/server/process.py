"""What the server asks of the operating system."""

import signal
import sys

OPEN_FILES = 8192  # a page holds a socket, and up to six more while it loads; macOS refuses more than 10,240


def allow_a_room_of_sockets() -> None:
    """Raise this process's limit on open files, which on macOS starts at 256, as far as it needs and may."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def stop_cleanly_on_signals() -> None:
    """Make every request to stop act as Ctrl+C does, so that the store is closed on the way out.

    Uvicorn shuts down on these signals and then raises them again, which by default ends the process on the spot.
    """
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
