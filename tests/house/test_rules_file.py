"""Rules files, as people save them."""

import pytest

from engine.game import Rules
from engine.game.refusal import Refused
from engine.house.play.rules_file import load_rules

CLEAN = 'decks = 2\nsurrender = "late"\nmax_bet = 1000\ninsurance = false\n'


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        '# ours\n\n Decks = 2.0 \nSURRENDER = " Late"\nmax-bet = "$1,000.00"\ninsurance = "No"',
        CLEAN.replace(" = ", "\u00a0=\u202f").replace("\n", "\u200b\r"),
        "decks = 2\nsurrender = Late  # no quotes\nMax bet = $1,000\ninsurance = FALSE",
        f"```toml\n{CLEAN}```\n",
        CLEAN.replace('"late"', "“\uff4cate.”"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "rules.toml").write_bytes(text.encode())
    assert load_rules(str(tmp_path / "rules.toml")) == Rules(decks=2, surrender="late", max_bet=1000, insurance=False)


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ('penetration = "65%"', {"penetration": 0.65}),
        ('penetration = "62.5 %"', {"penetration": 0.625}),
        ("penetration = 0.500", {"penetration": 0.5}),
        ("penetration = 80", {"penetration": 0.8}),
        ("penetration = 5/6", {"penetration": 5 / 6}),
        ("penetration = 3¾ of 6 decks", {"penetration": 0.625}),
        ("decks = 4\nPreset = Party.", {"decks": 4, "blackjack_pays": "2:1", "insurance": False}),
        ('blackjack_pays = "6 to 5"', {"blackjack_pays": "6:5"}),
        ('blackjack_pays = "6/5"', {"blackjack_pays": "6:5"}),
        ('blackjack_pays = "6 : 5"', {"blackjack_pays": "6:5"}),
        ('double_on = "9 to 11"', {"double_on": "9-11"}),
        ('double_on = "10–11"', {"double_on": "10-11"}),
        ('hole_card = "None"\nsurrender = "Early Ten"', {"hole_card": "none", "surrender": "early-ten"}),
        ('charlie = "5"', {"charlie": 5}),
        ("decks = 2# ours", {"decks": 2}),
        ("min_bet = 25.00", {"min_bet": 25}),
        ("max_bet = 1e3", {"max_bet": 1000}),
        ("max_bet = 1_000.0", {"max_bet": 1000}),
    ],
)
def test_a_value_is_read_as_people_write_it(tmp_path, line, fields):
    (tmp_path / "rules.toml").write_bytes(line.encode())
    assert load_rules(str(tmp_path / "rules.toml")) == Rules(**fields)


def test_a_preset_is_found_in_any_case():
    assert load_rules(" Double Deck ") == Rules(
        decks=2, dealer_hits_soft_17=True, penetration=0.65, hit_split_aces=False, resplit_aces=False
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"deck = 2", "Did you mean decks"),
        (b"decks = 9", "decks: .* 8"),
        (b"decks = 2.5", "decks: "),
        (b"decks = true", "decks: "),
        (b"decks = [1]", "decks: "),
        (b"decks = 2\nDECKS = 3", "twice"),
        (b"decks = ", "not valid TOML"),
        (b"decks = 2\nsurrender late", "line 2, “surrender late”, is not valid TOML.* name = value"),
        (b"max_bet = 2000000", r"max_bet: the most is \$1,000,000, not \$2,000,000\.$"),
        (b"decks = 0", r"decks: the least is 1, not 0\.$"),
        (b'decks = "six"', r"decks: it must be a whole number, not “six”\.$"),
        (b'insurance = "maybe"', "insurance: it must be true or false"),
        (b"penetration = 1.5", "penetration: write how much is dealt as 75%, 0.75 or 4.5 of 6, not “1.5”"),
        (b"penetration = 6 of 6", "penetration: .* 0.9"),
        (b"preset = stirp", "Did you mean strip"),
        (b'penetration = "95%"', "penetration: .* 0.9"),
        (b"penetration = nan", "penetration: "),
        (b'blackjack_pays = "2/3"', "blackjack_pays: .*6:5"),
        (b"blackjack_pays = 3.2", "blackjack_pays: "),
        (b"charlie = 4", "charlie: .*5, 6 or 7"),
        (b'surrender = "early"', "no hole card"),
        (b"min_bet = 1.000", "min_bet: .*two amounts"),
        (b"min_bet = 7.5", "min_bet: .*cents"),
        (b'hole_card = "none"\nsurrender = "late"', "peeks"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        (b"#" * 64_001, "too long"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_names_the_cause(tmp_path, content, cause):
    (tmp_path / "rules.toml").write_bytes(content)
    with pytest.raises(Refused, match=cause):
        load_rules(str(tmp_path / "rules.toml"))
