"""Makes play fair again in a store that was restored from a backup."""

from contextlib import suppress

from engine.house.floor.floor import Floor
from engine.house.store.errors import StoreError


def retire_copied_shoes(floor: Floor) -> None:
    """Give every table that is between rounds a new shoe in place of one that came with a backup.

    Bets that wait for a deal go back. A table with a round in play gets its new shoe when that round ends.
    """
    for table_id in floor.house.copied_shoes.values():
        with suppress(StoreError):  # a damaged table says so to its own players, and must not stop the others
            if shared := floor.tables.get(table_id):
                floor.seating.return_bets(shared)
            floor.house.submit(table_id)
