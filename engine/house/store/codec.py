"""Events as stored: a kind, a version and JSON.

Rows are never rewritten, so a field that is added to an event needs a default that keeps the meaning of old rows. There
has been only one version, and a row of any other is refused.
"""

from typing import Any

from pydantic import TypeAdapter, ValidationError

from engine.game import events as e
from engine.game.events import Event
from engine.house.store.database import StoreError

VERSION = 1
KINDS: dict[type[Event], str] = {
    e.ShoeOpened: "shoe",
    e.ShoeRetired: "retired",
    e.Refilled: "refill",
    e.Seated: "seated",
    e.Left: "left",
    e.BetPlaced: "bet",
    e.BetReturned: "returned",
    e.SatOut: "sat-out",
    e.SatIn: "sat-in",
    e.RoundStarted: "start",
    e.CardDealt: "card",
    e.HoleDealt: "hole",
    e.SideBetSettled: "side",
    e.Peeked: "peek",
    e.HoleShown: "shown",
    e.Asked: "asked",
    e.Acted: "acted",
    e.InsuranceSettled: "insurance",
    e.Settled: "settled",
    e.RoundEnded: "end",
}
_ADAPTERS: dict[str, TypeAdapter[Any]] = {kind: TypeAdapter(event) for event, kind in KINDS.items()}


def encode(event: Event) -> tuple[str, int, str]:
    """Return an event's kind, version and JSON.

    Defaults are left out, and so are part of the format. Rules are always written in full.
    """
    kind = KINDS[type(event)]
    body = _ADAPTERS[kind].serializer.to_json(event, exclude_defaults=not isinstance(event, e.ShoeOpened))
    return kind, VERSION, body.decode()


def decode(kind: str, version: int, body: str) -> Event:
    if version != VERSION or kind not in _ADAPTERS:
        raise StoreError("This table's record is damaged, or from a newer release. It has been left as it is.")
    try:
        event: Event = _ADAPTERS[kind].validate_json(body)
    except ValidationError as error:
        raise StoreError("This table's record is damaged. It has been left as it is.") from error
    return event
