"""Servers and browsers. A traceback in a server's log, or an error in a page, fails the test."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.link import Link
from tests.browser.room import Room
from tests.browser.tab import DESKTOP, Tab
from tests.chromium import launch
from tests.clocked import CLOCKED
from tests.serving import Server
from tests.warm_server import WarmServer

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def serve(tmp_path):
    """Start a server with these flags. A `cold` one starts as the command does, and loads everything itself."""
    servers = []

    def start(*flags, cold=False, **options):
        kind = Server if cold else WarmServer
        servers.append(kind(tmp_path / str(len(servers)), *flags, **options).start())
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
        assert "Traceback" not in server.output, server.output


@pytest.fixture(scope="module")
def server(request, tmp_path_factory):
    """One server for a whole module, started with the module's `FLAGS`. Each visitor has a table of their own."""
    with WarmServer(tmp_path_factory.mktemp("server"), *getattr(request.module, "FLAGS", ())) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
def link():
    """Lay a link to a server. Visit the link in the server's place."""
    links = []

    def lay(server, **options):
        links.append(Link(server, **options))
        return links[-1]

    yield lay
    for each in links:
        each.close()


@pytest.fixture
def visit(browser):
    """Open a page in a new browser, with no cookies."""
    contexts, errors = [], []

    def open_(server, path="/?speed=instant", viewport=DESKTOP, **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        tab = Tab(contexts[-1].new_page(), server.url)
        return tab.goto(path) if path else tab

    yield open_
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def room(serve, visit):
    """Start a server with these flags and a clock that stands still, and open table 1's display."""
    return lambda *flags: Room(serve(*flags, command=CLOCKED), visit)
