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
from ui.kit.elements import bind_attribute, box, heading, paragraph, set_attributes
from ui.site.frame import Frame
from ui.site.site import Site

FACES: dict[Face, str] = {"classic": "Classic", "four-colour": "Four-colour", "jumbo": "Jumbo"}
_SAMPLE = tuple(map(Card, ("7c", "Td", "Qh")))


def register(site: Site) -> None:
    @ui.page("/cards")
    def page() -> None:
        frame = Frame(site, "Cards", "/cards", ("cards",))
        with frame.main:
            paragraph("Choose the deck that you play with. Your choice is remembered.", "lead")
            with box("choices"):
                with _section("Face"), box("choice-row"):
                    for face, name in FACES.items():
                        with _choice(frame, "face", face, name):
                            set_attributes(Fan(Deck(face, "crimson"), "small"), aria_hidden="true").lay(_SAMPLE)
                with _section("Back"), box("choice-row"):
                    for back in get_args(Back):
                        with _choice(frame, "back", back, back.capitalize()):
                            set_attributes(Fan(Deck("classic", back), "small"), aria_hidden="true").lay([None])
                with _section("At the table"):
                    table_settings(frame)
            for suit, name in SUIT_NAMES.items():
                heading(name.capitalize())
                with box("gallery"):
                    for rank in RANKS:
                        frame.deck.image(Card(rank + suit))


def _choice(frame: Frame, kind: str, value: str, name: str) -> ui.element:
    choose = partial(frame.prefer, **{kind: value})
    return bind_attribute(
        button(name, choose, "choice", data_testid=f"{kind}-{value}", aria_label=f"{name} {kind}"),
        "aria_pressed",
        frame,
        "preferences",
        lambda chosen: getattr(chosen, kind) == value,
    )


def _section(title: str) -> ui.element:
    with box("panel", tag="section") as section:
        heading(title)
    return section
