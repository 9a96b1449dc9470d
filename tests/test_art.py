"""The deck's images: current, complete, small and self-contained."""

import re
from xml.etree import ElementTree

import pytest

from engine.game.cards import PACK
from ui.art.deck import STATIC, images

FACES = ["classic", "four-colour", "jumbo"]
PIP_COUNTS = {"2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "T": 10}


def read(face, card):
    return (STATIC / "cards" / face / f"{card}.svg").read_text(encoding="utf-8")


def pips(face, card):
    """Each pip's height on the card, and whether it is upside down."""
    placed = ElementTree.fromstring(read(face, card)).find(".//*[@id='pips']")
    moves = [re.fullmatch(r"translate\(\S+ (\S+)\)scale\((\S+)\)", pip.get("transform")) for pip in placed]
    return [(float(move[1]), float(move[2]) < 0) for move in moves]


def test_the_committed_images_are_what_the_code_draws():
    files = [STATIC / "icon.svg", *(STATIC / "cards").rglob("*.svg"), *(STATIC / "chips").glob("*.svg")]
    files += (STATIC / "signals").glob("*.svg")
    committed = {file.relative_to(STATIC).as_posix(): file.read_text(encoding="utf-8") for file in files}
    drawn = images()
    stale = [name for name in committed | drawn if committed.get(name) != drawn.get(name)]
    assert not stale, "run python -m ui.art"


@pytest.mark.parametrize("face", ["classic", "four-colour"])
def test_a_number_card_has_its_number_of_pips_and_the_lower_ones_are_inverted(face):
    for rank, count in PIP_COUNTS.items():
        for suit in "shdc":
            found = pips(face, rank + suit)
            assert len(found) == count, rank + suit
            assert all(inverted == (y > 175) for y, inverted in found), rank + suit


@pytest.mark.parametrize("face", FACES)
def test_a_face_is_52_different_images_under_220_kb_in_all(face):
    drawn = {read(face, card) for card in PACK}
    assert len(drawn) == 52
    assert sum(map(len, drawn)) < 220_000


@pytest.mark.parametrize(("face", "colours"), [("classic", 2), ("four-colour", 4), ("jumbo", 2)])
def test_a_suit_has_one_index_colour(face, colours):
    inks = set()
    for card in PACK:
        index = ElementTree.fromstring(read(face, card)).find(".//*[@id='index']")
        inks.add((card[1], index.find("{*}use").get("fill")))
    assert len(inks) == 4
    assert len({ink for _, ink in inks}) == colours


def test_an_image_needs_no_font_no_filter_and_nothing_outside_itself():
    for name, image in images().items():
        elements = list(ElementTree.fromstring(image).iter())
        ids = [f"#{element.get('id')}" for element in elements if element.get("id")]
        references = re.findall(r'(?:href="|url\()([^")]*)', image)
        assert len(ids) == len(set(ids)), name
        assert set(references) <= set(ids), name
        assert not re.search("<(text|filter|image|script|style)", image), name
