"""Telling every open page that the store's file is gone, whether or not anybody is pressing anything."""

import asyncio

from nicegui import Client, ui

from engine.house.store.database import StoredDatabase

_LOOK_SECONDS = 1


async def watch_store(database: StoredDatabase) -> None:
    """Maintain the store every second. Once it is lost, put the reason on each page, and leave it there."""
    told: set[str] = set()
    while True:
        database.maintain()
        await asyncio.sleep(_LOOK_SECONDS)
        if fault := database.fault():
            for client_id in Client.instances.keys() - told:
                with Client.instances[client_id]:
                    ui.notify(fault, type="negative", position="top", timeout=0)
            told = set(Client.instances)
