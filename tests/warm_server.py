"""A real server that starts in a fraction of the time, forked from a process that has loaded everything already.

Tests of starting, stopping and compiling use `Server` itself.
"""

import multiprocessing
import os
import runpy
import sys

from tests.serving import Server, environment

PROCESSES = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
PROCESSES.set_forkserver_preload(["tests.warmed"])


class Fork(PROCESSES.Process):
    """A process with as much of `Popen`'s interface as `Server` uses."""

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()


class WarmServer(Server):
    """Its command must be Python and a script."""

    def launch(self, arguments):
        # NiceGUI serves only in a process of this name.
        process = Fork(target=run_script, args=(arguments[1:], self.folder, self.log), name="MainProcess")
        process.start()
        return process


def run_script(arguments, folder, log):
    for name in os.environ.keys() - environment().keys():
        del os.environ[name]
    os.chdir(folder)
    with log.open("a") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    sys.argv = arguments
    runpy.run_path(arguments[0], run_name="__main__")
