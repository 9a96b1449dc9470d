"""One screen: nothing scrolls, clips or overlaps, from a small phone to 4K, with the largest hands."""

import pytest

from tests.browser.layout import check_layout


@pytest.mark.parametrize(
    ("spots", "cards", "moves"),
    [
        (1, "A 2 A 2 A A A A A 5 A A A  2 A A A A A 5 2", "hit " * 9),
        (1, "8 A 8 6 8 8 8 8 2 3 2 2 2", "insure split split split hit hit hit"),
        (
            3,
            "8 9 7 6 8 9 7 10  8 8 8 8 2 3  9 9 9 9 2 3  7 7 7 7 2 3",
            ("split " * 3 + "stand " * 4) * 2 + "split " * 3,
        ),
    ],
    ids=["eleven cards", "four hands", "twelve hands"],
)
def test_the_private_table(serve, visit, spots, cards, moves):
    tab = visit(serve("--stack", cards, "--bankroll", "12345"))
    tab.choose(coach_mode="values")
    for _ in range(spots - 1):
        tab["spots"].click()
    tab.deal(125)
    tab.press(*moves.split())
    tab["values"].wait_for(timeout=120_000)
    check_layout(tab)
    while tab.offered():
        tab.press("stand")
    check_layout(tab)
