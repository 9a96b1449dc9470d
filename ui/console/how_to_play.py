"""The How to play dialog: the game in a minute, for this table's rules."""

from engine.game.cards import Card
from engine.game.rules import Rules
from engine.house.training.course.prices import by_both_charts
from engine.house.workers.jobs import Jobs
from ui.console.prices import PriceList
from ui.felt.chips import Stack
from ui.felt.deck import Deck
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.elements import box, heading, link, paragraph
from ui.kit.table import table
from ui.site.frame import Frame
from ui.words.how_to_play import EXAMPLE_BET, Explanation, at_this_table, differences, lessons, own_chart


def open_how_to_play(frame: Frame, rules: Rules, *, course: bool = False) -> None:
    """Explain these rules. The `course` is not for a display or a seat, which its link would lead away from."""
    dialog, deck = Dialog("How to play", "wide"), frame.deck
    with dialog.body:
        different = differences(rules)
        for title, explanations in different.items():
            heading(title, "lessons-head", level=3)
            with box("lessons"):
                for lesson in explanations:
                    _lesson(deck, rules, lesson)
        if different:
            heading("A chart of its own", "lessons-head", level=3)
            _chart_costs(frame.site.jobs, rules)
            heading("How a round goes", "lessons-head", level=3)
        with box("lessons"):
            for lesson in lessons(rules):
                _lesson(deck, rules, lesson)
        with box("this-table"):
            heading("At this table", level=3)
            paragraph(at_this_table(rules))
    with dialog.foot:
        if course and different:
            link("Learn this game", f"/learn/{rules.game}", "button")
        elif course:
            link("Take the course", "/learn", "button")
        button("Got it", dialog.close, "primary")


def _chart_costs(jobs: Jobs, rules: Rules) -> None:
    prices, plays = PriceList(jobs), by_both_charts(rules)
    prices.want(plays)
    paragraph().bind_text_from(prices, "known", lambda known: own_chart(rules, *map(known.get, plays)))


def _lesson(deck: Deck, rules: Rules, lesson: Explanation) -> None:
    cards = [None if card == "-" else Card(card) for card in lesson.cards.split()]
    with box("lesson"):
        if cards:
            Fan(deck, "small").lay([card for card in cards if card or rules.terms.has_hole])
        else:
            Stack().hold(EXAMPLE_BET)
        with box():
            heading(lesson.heading, level=3)
            paragraph(lesson.text)
            if lesson.pays:
                _pay_table(lesson)


def _pay_table(lesson: Explanation) -> None:
    table(["", ""], lesson.pays.items(), "pay-table")
