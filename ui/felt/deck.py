"""Card images in a player's chosen face and back."""

import json
from typing import Any
from weakref import WeakSet

from nicegui import ui

from engine.game.cards import PACK, Card, card_name
from engine.house.store.players import Back, Face
from ui.kit.assets import static
from ui.kit.node import Node

FACE_DOWN = "Face-down card"


class CardImage(Node):
    """One card. None is a card lying face down."""

    def __init__(self, deck: "Deck", card: Card | None, classes: str, **attributes: Any) -> None:
        super().__init__(f"card {classes}", tag="img", draggable="false", **attributes)
        self._deck = deck
        self.turn_to(card)

    def turn_to(self, card: Card | None) -> None:
        self.card = card
        self.set(src=self._deck.source(card), alt=card_name(card) if card else FACE_DOWN)


class Deck:
    """The deck of one page. When another is chosen, every image that it has made changes too."""

    def __init__(self, face: Face, back: Back) -> None:
        self._folder, self._client = static("cards"), ui.context.client
        self._face, self._back = face, back
        self._images: WeakSet[CardImage] = WeakSet()
        self._preloaded = False

    def source(self, card: Card | None) -> str:
        return f"{self._folder}/{self._face}/{card}.svg" if card else f"{self._folder}/backs/{self._back}.svg"

    def image(self, card: Card | None, classes: str = "", **attributes: Any) -> CardImage:
        image = CardImage(self, card, classes, **attributes)
        self._images.add(image)
        return image

    def choose(self, face: Face, back: Back) -> None:
        if (face, back) == (self._face, self._back):
            return
        self._face, self._back = face, back
        if self._preloaded:
            self._client.run_javascript(self._preloading())
        for image in self._images:
            if not image.is_deleted:
                image.set(src=self.source(image.card))

    def preload(self) -> None:
        """Fetch the whole deck, always in the same order: no card shows blank, and no request gives one away."""
        self._preloaded = True
        ui.add_head_html(f"<script>{self._preloading()}</script>")

    def _preloading(self) -> str:
        sources = json.dumps([self.source(card) for card in (None, *PACK)]).replace("<", "\\u003c")
        return f"upcard.preload({sources})"
