"""`/cards`: the gallery, where a player chooses a face and a back."""

from functools import partial
from typing import get_args

from nicegui import ui

from engine.game.cards import RANKS, SUIT_NAMES, Card
from engine.house.store.players import Back, Face
from ui.console.settings import table_settings
from ui.felt.deck import Deck
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.node import Node
from ui.site.frame import Frame
from ui.site.site import Site

FACES: dict[Face, str] = {"classic": "Classic", "four-colour": "Four-colour", "jumbo": "Jumbo"}
_SAMPLE = tuple(map(Card, ("7c", "Td", "Qh")))


def register(site: Site) -> None:
    @ui.page("/cards")
    def page() -> None:
        frame = Frame(site, "Cards", "/cards", ("cards",))
        with frame.main:
            Node("lead", "Choose the deck that you play with. Your choice is remembered.", tag="p")
            with Node("choices"):
                with _section("Face"), Node("choice-row"):
                    for face, name in FACES.items():
                        with _choice(frame, "face", face, name):
                            Fan(Deck(face, "crimson"), "small").set(aria_hidden="true").lay(_SAMPLE)
                with _section("Back"), Node("choice-row"):
                    for back in get_args(Back):
                        with _choice(frame, "back", back, back.capitalize()):
                            Fan(Deck("classic", back), "small").set(aria_hidden="true").lay([None])
                with _section("At the table"):
                    table_settings(frame)
            for suit, name in SUIT_NAMES.items():
                Node("", name.capitalize(), tag="h2")
                with Node("gallery"):
                    for rank in RANKS:
                        frame.deck.image(Card(rank + suit))


def _choice(frame: Frame, kind: str, value: str, name: str) -> Node:
    choose = partial(frame.prefer, **{kind: value})
    return button(
        name, choose, "choice", data_testid=f"{kind}-{value}", aria_label=f"{name} {kind}"
    ).bind_attribute_from(
        "aria_pressed", frame, "preferences", lambda chosen: str(getattr(chosen, kind) == value).lower()
    )


def _section(heading: str) -> Node:
    with Node("panel", tag="section") as section:
        Node("", heading, tag="h2")
    return section
