"""`/cards`: the gallery, where a player chooses a face and a back."""

from functools import partial
from typing import get_args

from nicegui import ui

from engine.game.cards import PACK, SUIT_NAMES, Card
from engine.house.store.players import Back, Face
from ui.console.settings import table_settings
from ui.felt.deck import Deck
from ui.felt.frame import Frame
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.node import Node
from ui.server.site import Site

FACES: dict[Face, str] = {"classic": "Classic", "four-colour": "Four-colour", "jumbo": "Jumbo"}
_SAMPLE = tuple(map(Card, ("7c", "Td", "Qh")))


def register(site: Site) -> None:
    @ui.page("/cards")
    def page() -> None:
        frame = Frame(site, "Cards", "/cards", ("cards",))
        choices: dict[tuple[str, str], Node] = {}
        images: dict[Card, Node] = {}

        def choice(kind: str, value: str, name: str) -> Node:
            chosen = partial(frame.prefer, **{kind: value})
            choices[kind, value] = button(
                name, chosen, "choice", data_testid=f"{kind}-{value}", aria_label=f"{name} {kind}"
            )
            return choices[kind, value]

        def draw() -> None:
            for (kind, value), node in choices.items():
                node.set(aria_pressed=str(getattr(frame.preferences, kind) == value).lower())
            for card, image in images.items():
                image.set(src=frame.deck.source(card))

        with frame.main:
            Node("lead", "Choose the deck that you play with. Your choice is remembered.", tag="p")
            with Node("choices"):
                with _section("Face"), Node("choice-row"):
                    for face, name in FACES.items():
                        with choice("face", face, name):
                            Fan(Deck(face, "crimson"), "small").set(aria_hidden="true").lay(_SAMPLE)
                with _section("Back"), Node("choice-row"):
                    for back in get_args(Back):
                        with choice("back", back, back.capitalize()):
                            Fan(Deck("classic", back), "small").set(aria_hidden="true").lay([None])
                with _section("At the table"):
                    table_settings(frame)
            for suit, name in SUIT_NAMES.items():
                Node("", name.capitalize(), tag="h2")
                with Node("gallery"):
                    images |= {card: frame.deck.image(card) for card in PACK if card[1] == suit}
        frame.on_preferences.append(draw)
        draw()


def _section(heading: str) -> Node:
    with Node("panel", tag="section") as section:
        Node("", heading, tag="h2")
    return section
