"""The styles and markup keep to what Safari 16.4 and Firefox 115 understand."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TOO_NEW = {
    "has": r":has\(",
    "popover": "popover",
    "color-mix": r"color-mix\(",
    "nesting": r"\{[^{}]*&",
    "a range in a media query": r"@media[^{]*[<>]",
    "subgrid, text-wrap or light-dark": r"subgrid|text-wrap|light-dark\(",
    "alternative text with no plain fallback before it": r"(?<!;) content: [^;]+ / \"",
    "user-select with no prefix": r"(?<!-webkit-user-select: none; )(?<!-webkit-user-select: all; )(?<!-)user-select",
    "a thickness in text-decoration": r"text-decoration: [^;]*\dpx",
}


@pytest.mark.parametrize("feature", TOO_NEW)
def test_no_style_is_too_new(feature):
    sheets = list(ROOT.glob("static/css/*.css"))
    assert len(sheets) > 10
    assert [sheet.name for sheet in sheets if re.search(TOO_NEW[feature], sheet.read_text())] == []


def test_no_page_uses_a_popover():
    sources = [*ROOT.glob("ui/**/*.py"), *ROOT.glob("static/*.js")]
    assert [source.name for source in sources if "popover" in source.read_text().lower()] == []
