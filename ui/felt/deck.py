"""Card images in a player's chosen face and back."""

import json
from typing import Any

from nicegui import ui

from engine.game.cards import PACK, Card, card_name
from engine.house.store.players import Back, Face
from ui.kit.assets import static
from ui.kit.node import Node

FACE_DOWN = "Face-down card"


class Deck:
    def __init__(self, face: Face, back: Back) -> None:
        self._faces = static(f"cards/{face}")
        self.back = static(f"cards/backs/{back}.svg")

    def source(self, card: Card | None) -> str:
        return f"{self._faces}/{card}.svg" if card else self.back

    def picture(self, card: Card | None) -> dict[str, Any]:
        return {"src": self.source(card), "alt": card_name(card) if card else FACE_DOWN}

    def image(self, card: Card | None, classes: str = "", **attributes: Any) -> Node:
        """None is a card lying face down."""
        return Node(f"card {classes}", tag="img", draggable="false", **self.picture(card), **attributes)

    def preload(self) -> None:
        """Fetch the whole deck, always in the same order: no card shows blank, and no request gives one away."""
        sources = json.dumps([self.back, *map(self.source, PACK)]).replace("<", "\\u003c")
        ui.add_head_html(f"<script>upcard.preload({sources})</script>")
