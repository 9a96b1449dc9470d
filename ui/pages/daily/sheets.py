"""What lies over the felt before a day's hands, and after them."""

from nicegui import ui
from nicegui.events import GenericEventArguments

from engine.game.money import dollars
from engine.house.training.daily import DailyAnswer, DailyRecord, DailyTry
from engine.house.training.daily_hands import BET, HANDS, Puzzle
from ui.console.values import ValueBars, on_stake
from ui.felt.deck import Deck
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.elements import box, heading, paragraph, tagged
from ui.pages.daily.marks import Calendar, Pips, week
from ui.words import daily as words

# Browsers offer `navigator.clipboard` only over HTTPS, and a phone on a LAN has plain HTTP.
_COPY = """() => {
  getSelection().selectAllChildren(document.querySelector('.to-share'));
  const copied = document.execCommand('copy');
  if (copied) getSelection().empty();
  emit(copied);
}"""


def invitation(record: DailyRecord) -> None:
    with box("daily-sheet inviting", tag="section", tabindex=0, aria_label=words.TITLE):
        ui.label(words.long_date(record.today)).classes("eyebrow")
        heading(words.TITLE)
        paragraph(words.PITCH, "pitch")
        week(record)
        paragraph(words.streak(record), "streak", data_testid="streak")
        paragraph(words.TERMS, "terms")


class ResultSheet:
    """A finished day: its score, the player's streak and calendar, and the misses once they have been worked out."""

    def __init__(self, tried: DailyTry, record: DailyRecord, deck: Deck) -> None:
        self._deck, score = deck, tried.score
        with box("daily-sheet finished", tag="section", tabindex=0, aria_label="Your result", data_testid="result"):
            with box("daily-score", data_perfect=not score.cost or None):
                ui.label(words.long_date(tried.day)).classes("eyebrow")
                heading(words.rank(score))
                with box("daily-figures"):
                    _figure(f"{score.right} / {HANDS}", "right", "daily-right")
                    _figure(dollars(score.cost), "given away", "daily-cost")
                Pips("square").draw(tried)
                paragraph(words.beside_best(tried, record))
                paragraph(words.streak(record), "streak", data_testid="streak")
                self.countdown = paragraph("", "terms", data_testid="countdown")
                self._text = tagged("pre", words.to_share(tried, record), "to-share unseen", data_testid="to-share")
            with box("daily-misses").set_visibility(bool(tried.misses)):
                heading(words.misses(tried), level=3)
                self._misses = box("miss-list")
            Calendar(record, tried.day)

    def build_copy_button(self) -> None:
        def copied(event: GenericEventArguments) -> None:
            copy.set_text("Copied ✓" if event.args else "Copy the text above")
            if not event.args:
                self._text.classes(remove="unseen")

        copy = button("Copy result", None, "primary wide", data_testid="copy").on("click", copied, js_handler=_COPY)

    def show_review(self, misses: list[tuple[DailyAnswer, Puzzle]]) -> None:
        with self._misses.clear():
            for answer, puzzle in misses:
                with box("miss", data_testid="miss"):
                    with box("miss-cards"):
                        Fan(self._deck).lay(answer.hand.cards)
                        ui.label("against")
                        Fan(self._deck).lay([answer.hand.upcard])
                    ValueBars().draw(puzzle.advice.values, on_stake(BET), puzzle.advice.perfect)
                    with box(tag="p"):
                        tagged("b", f"{words.you_had(puzzle)} ")
                        tagged("span", words.verdict(puzzle, answer.action))

    def do_without_review(self, problem: str) -> None:
        with self._misses.clear():
            paragraph(problem)


def _figure(value: str, name: str, testid: str) -> None:
    with box():
        tagged("b", value, data_testid=testid)
        ui.label(name)
