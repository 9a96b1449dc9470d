"""Put the site together and run NiceGUI."""

import asyncio
import gc
import time
from collections.abc import Callable

from nicegui import app, ui

from engine.house.floor.floor import Floor
from engine.house.floor.reception import Reception
from engine.house.floor.restoring import retire_copied_shoes
from engine.house.history.historian import Historian
from engine.house.play.clock import Uptime
from engine.house.play.house import Defaults, House
from engine.house.players.hand_overs import HandOvers
from engine.house.store.database import Database, StoredDatabase
from engine.house.store.players import kept_secret
from engine.house.training.course.bookmarks import Bookmarks
from engine.house.workers.jobs import Jobs
from ui.kit import assets
from ui.pages import cards, errors, hand_over, join
from ui.pages.daily import page as daily
from ui.pages.history import page as history
from ui.pages.history import replay, shoe
from ui.pages.host import page as host
from ui.pages.kiosk import page as kiosk
from ui.pages.lab import page as lab
from ui.pages.learn import page as learn
from ui.pages.strategy import page as strategy
from ui.pages.table import page as table
from ui.pages.train import page as train
from ui.server.abandoned import AnsweringGZip
from ui.server.alarm import watch_store
from ui.server.guard import Guard
from ui.server.one_name import OneLocalName
from ui.site.address import Address
from ui.site.cookie import CookieMiddleware
from ui.site.site import Site
from ui.words import room

PAGES = (table, cards, strategy, history, replay, shoe, train, learn, daily, lab, kiosk, join, host, hand_over, errors)
RECONNECT_SECONDS = 15


def build_site(
    database: Database, defaults: Defaults, address: Address, now: Callable[[], float], uptime: Uptime
) -> Site:
    """Return the parts that pages are given, each made from the store and the parts before it."""
    jobs = Jobs()
    house = House(database, defaults, now, jobs.chart_if_ready, uptime)
    floor = Floor(house)
    retire_copied_shoes(floor)
    return Site(
        house=house,
        jobs=jobs,
        address=address,
        historian=Historian(database, jobs),
        reception=Reception(floor),
        hand_overs=HandOvers(database, uptime),
        bookmarks=Bookmarks(),
    )


def serve(
    database: StoredDatabase,
    defaults: Defaults,
    address: Address,
    *,
    first_page: str,
    open_browser: bool,
    now: Callable[[], float] = time.time,
    uptime: Uptime | None = None,
) -> None:
    """Serve every page until the process is told to stop."""
    site = build_site(database, defaults, address, now, uptime or Uptime())
    jobs = site.jobs
    app.config.quasar_config["loadingBar"]["skipHijack"] = True  # or every fetch shows a nameless progress bar
    app.config.socket_io_js_transports = ["polling", "websocket"]  # a WebSocket that hangs then delays nothing
    assets.serve()
    for page in PAGES:
        page.register(site)

    def started() -> None:
        # A full room is a million small objects that live long, and play stops while Python walks them all.
        gc.freeze()
        gc.set_threshold(700, 5, 100)
        jobs.compile()
        print(f"Upcard is at {address.local}{first_page}  (Ctrl+C stops it)")
        if public := address.public():
            print(f"Other devices reach it at {public}")
        elif first_page == "/kiosk":
            print(room.out_of_reach(loopback_only=address.loopback_only))
        print(f"The host's page, for shared tables: {address.local}/host?key={site.reception.host_key}", flush=True)

    def tick() -> None:
        asyncio.get_running_loop().call_later(site.floor.tick_seconds, tick)  # first, so that a fault stops no clock
        site.floor.tick()

    app.on_startup(started)
    app.on_startup(site.historian.sweep)
    app.on_connect(lambda: jobs.chart_if_ready(defaults.rules))  # which loads the coach, for the first visitor
    app.on_startup(tick)
    app.on_startup(lambda: watch_store(database))
    app.on_shutdown(jobs.stop)
    app.add_middleware(OneLocalName)
    app.add_middleware(CookieMiddleware, secret=kept_secret(database, "cookie"))
    app.add_middleware(Guard, address=address)
    ui.run(
        host=address.host,
        port=address.port,
        show=first_page if open_browser else False,
        reload=False,
        title="Upcard",
        favicon=assets.STATIC / "icon.svg",
        language="en-US",
        dark=True,
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=RECONNECT_SECONDS,
        gzip_middleware_factory=AnsweringGZip,
        show_welcome_message=False,
        timeout_graceful_shutdown=2,
        ws_per_message_deflate=False,  # updates are small, and a compressor costs each socket 300 kB
    )
