"""The chart as one picture to take along. It is drawn as SVG, and the browser saves it as a PNG."""

from functools import partial
from html import escape
from textwrap import wrap

from engine.analysis.strategy.chart import Chart, Section, Square, label
from engine.analysis.strategy.thumbs import PRECEDENCE, Thumbs
from engine.game.rules import Rules
from ui.art.svg import at, document, group, tag
from ui.pages.strategy.chart import key
from ui.words import rulebook
from ui.words.charts import SECTIONS, ChartPart, folded, kind_of, parts_of
from ui.words.course import COPYING
from ui.words.thumbs import saying

_WIDTH, _MARGIN, _HEADING, _ROW, _LINE = 400, 14, 48, 23, 17  # one part is as wide as a phone
_NIGHT, _INK, _MUTED, _GOLD = "#0b1210", "#f3efe4", "#a7b5ad", "#e5c374"
_TONES = {"hit": "#e9e4d4", "stand": "#e3b94f", "double": "#4fc48c", "split": "#74b2ee", "surrender": "#ee8479"}
_LETTERS_A_LINE = 62


def picture(rules: Rules, chart: Chart, thumbs: Thumbs | None) -> str:
    """Return every part of a chart, side by side, with its rules, its key and any rules of thumb."""
    parts = parts_of(rules)
    notes = wrap(rulebook.opening(rulebook.rules_in_full(rules)), _LETTERS_A_LINE * len(parts))
    notes += ["Your hand is down the side, and the dealer’s along the top."]
    if rules.insurance:
        notes.append("Never take insurance.")
    title = _text(
        f"{rulebook.rules_name(rules)} · Upcard", _MARGIN, 32, _GOLD, font_size=22, font_family="Georgia, serif"
    )
    top = [title, *(_text(note, _MARGIN, 52 + line * _LINE, _MUTED, font_size=12) for line, note in enumerate(notes))]
    start, drawn = 46 + len(notes) * _LINE, [_part(chart, part) for part in parts]
    columns = [at(number * _WIDTH, start, drawing) for number, (drawing, _) in enumerate(drawn)]
    width, height = _WIDTH * len(parts), start + max(tall for _, tall in drawn) + _MARGIN
    if thumbs:
        listed, tall = _rules_of_thumb(thumbs)
        columns.append(at(0, height, listed))
        height += tall + _MARGIN
    whole = group(*top, *columns, font_family="Roboto, Arial, sans-serif", font_size=13)
    return document(width, height, tag("rect", width=width, height=height, fill=_NIGHT), whole)


def _part(chart: Chart, part: ChartPart) -> tuple[str, int]:
    """Return a part's tables and key, one under another, and their height."""
    drawn, y, wide = [], 0, (_WIDTH - 2 * _MARGIN - _HEADING) / len(part.columns)
    lefts = {column: _MARGIN + _HEADING + number * wide for number, column in enumerate(part.columns)}
    for section, rows in part.rows.items():
        where = f" · {part.name}" if part.name and section == kind_of(section) else ""
        drawn.append(_text(SECTIONS[section] + where, _MARGIN, y + 18, _GOLD))
        drawn += (_centred(label(column), left, y + 20, wide, _INK) for column, left in lefts.items())
        y += 20 + _ROW
        for row, heading in folded(section, rows, partial(_plays, chart, part, section)).items():
            drawn.append(_centred(heading, _MARGIN, y, _HEADING, _INK))
            for column, left in lefts.items():
                cell = chart.cells[Square(section, row, column)]
                drawn.append(_square(cell.code, cell.printed[0], left, y, wide))
            y += _ROW
    y += _MARGIN
    for mark in key(chart, part):
        drawn += [_square(mark.text, mark.tone, _MARGIN, y, 34), _text(mark.words, _MARGIN + 42, y + 15, _INK)]
        y += _ROW
    return "".join(drawn), y


def _rules_of_thumb(thumbs: Thumbs) -> tuple[str, int]:
    """Return the course's rules, each beside its number in the colour of its move, and their height."""
    drawn, y = [_text("Rules of thumb: nearly as good, and easier to remember", _MARGIN, 10, _GOLD)], 20
    for number, thumb in enumerate(thumbs.learned, 1):
        drawn += [_square(str(number), thumb.action, _MARGIN, y, 34), _text(saying(thumb), _MARGIN + 42, y + 15, _INK)]
        y += _ROW
    order = sorted({thumb.action for thumb in thumbs.learned}, key=PRECEDENCE.index)
    notes = (f"If two apply, the order is {', '.join(order)}.", f"Otherwise: {COPYING.lower()}")
    drawn += (_text(note, _MARGIN, y + line * _LINE, _MUTED, font_size=12) for line, note in enumerate(notes, 1))
    return "".join(drawn), y + len(notes) * _LINE


def _plays(chart: Chart, part: ChartPart, section: Section, row: int) -> list[str]:
    return [chart.cells[Square(section, row, column)].code for column in part.columns]


def _square(code: str, tone: str, x: float, y: float, wide: float) -> str:
    ground = tag("rect", x=x, y=y, width=wide - 2, height=_ROW - 2, rx=3, fill=_TONES.get(tone, _MUTED))
    return ground + _centred(code, x, y, wide, _NIGHT)


def _centred(words: str, x: float, y: float, wide: float, colour: str) -> str:
    return _text(words, x + wide / 2 - 1, y + 15, colour, text_anchor="middle", font_weight="bold")


def _text(words: str, x: float, y: float, colour: str, **attributes: str | float) -> str:
    return tag("text", escape(words), x=x, y=y, fill=colour, **attributes)
