"""Every rule has its words, and reaches each place that shows rules."""

from dataclasses import fields
from typing import get_args, get_type_hints

import pytest

from engine.game import Rules
from engine.game.adjusting import adjust
from engine.game.games import GAMES
from engine.game.rules import PRESETS
from engine.house.play.rules_file import make_rules
from engine.house.training.course.outline import OTHER_GAMES
from ui.kit.assets import STATIC
from ui.words import rulebook
from ui.words.course import LINES
from ui.words.how_to_play import differences, lessons
from ui.words.tables import BLURBS
from ui.words.wordings import WORDINGS


def test_every_field_is_worded_and_every_value_can_be_chosen():
    assert set(WORDINGS) == {field.name for field in fields(Rules)}
    for name, kind in get_type_hints(Rules).items():
        if get_args(kind):
            assert set(WORDINGS[name].choices) == set(get_args(kind))


@pytest.mark.parametrize("name", [name for name in WORDINGS if name not in rulebook.LIMITS])
def test_each_value_has_a_phrase_of_its_own_and_comes_back_from_a_spreadsheet(name):
    tables = [adjust(Rules(), {name: value}).rules for value in WORDINGS[name].choices or (False, True)]
    assert len({rulebook.phrase(rules, name) for rules in tables}) == len(tables)
    assert [make_rules(rulebook.as_cells(rules)) for rules in tables] == tables


@pytest.mark.parametrize("game", [game for game in GAMES if game != "blackjack"])
def test_every_other_game_has_its_table_and_its_chapter(game):
    assert PRESETS[game].game == game
    assert game in rulebook.PRESET_NAMES and game in BLURBS
    assert f'[data-cloth="{game}"]' in (STATIC / "css/felt.css").read_text()
    assert game in [chapter.name for chapter in OTHER_GAMES] and game in LINES
    assert len(differences(PRESETS[game])) == 2, "it gives something, and takes something"


def test_a_blackjack_that_pays_less_is_a_catch_of_another_game_only():
    catches = differences(PRESETS["double-exposure"])["What it takes in return"]
    assert [each.heading for each in catches] == ["Dealer wins ties", "Blackjack pays less"]
    assert not differences(PRESETS["six-five"])


def test_macau_as_printed_taught_and_charted():
    macau = PRESETS["macau"]
    unusual = ["No hole card", "Original bets only", "Early surrender, not against an ace"]
    assert rulebook.felt_lines(macau)[2:] == ("Insurance pays 2 to 1", *unusual)
    assert [lesson.heading for lesson in lessons(macau)[-2:]] == unusual[1:]
    assert all(words.lower() in rulebook.rules_in_full(macau) for words in unusual)


def test_side_bets_make_a_preset_of_their_own_and_have_their_pay_tables():
    assert [rulebook.rules_name(PRESETS[name]) for name in ("shoe", "casino")] == [
        "Atlantic City shoe",
        "Resort casino",
    ]
    pays = [list(lesson.pays.values()) for lesson in lessons(PRESETS["casino"]) if lesson.pays]
    assert pays == [[f"{odds} to 1" for odds in table] for table in ([25, 12, 6], [100, 40, 30, 10, 5])]
