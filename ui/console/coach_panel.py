"""The coach beside the table, bound to a `Coaching`."""

from nicegui import binding

from engine.analysis.coach.advice import Advice
from engine.game.actions import Action
from engine.house.coaching.coach import Coaching, Remarks
from engine.house.coaching.lessons import Lesson
from engine.house.coaching.side_prices import SidePrice
from engine.house.workers.latest import Latest
from ui.console.coach_box import CoachBox
from ui.console.values import ValueBars, on_stake
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.island import Island
from ui.kit.node import Node
from ui.kit.refreshing import Refreshing
from ui.words import coaching as words


class CoachPanel(CoachBox):
    """Shows the coach's remarks. With none, it is only its buttons and tally, and takes no room from the felt."""

    advised = binding.BindableProperty(on_change=lambda self, advised: self._show(*advised))

    def __init__(self, coaching: Coaching) -> None:
        super().__init__()
        self._coaching, self.advised = coaching, (None, None)
        self.bind_visibility_from(coaching, "remarks", lambda remarks: remarks.on)
        self.bind_attribute_from("data_mistake", coaching, "remarks", _at_fault)
        self.bind_attribute_from("data_quiet", coaching, "remarks", _quietness)
        self.bind_attribute_from("data_advising", coaching, "remarks", lambda remarks: bool(remarks.advice) or None)
        self.aside.set(data_testid="accuracy").bind_text_from(coaching, "tally", words.tally)
        self.about.bind_text_from(coaching, "remarks", words.about)
        self.words.bind_text_from(coaching, "remarks", words.said)
        self.rule.bind_text_from(coaching, "remarks", words.broken_rule)
        binding.bind_from(self, "advised", coaching, "remarks", lambda remarks: (remarks.advice, remarks.best))
        with self.body:
            departure = Node("departure", role="status", data_testid="departure").move(target_index=1)
            departure.bind_text_from(coaching, "remarks", words.departure)
            Refreshing("prices", coaching, "remarks", _prices, lambda remarks: remarks.prices, data_testid="side-edge")
        with self, Island():
            lesson = button(
                "",
                self._review,
                "icon last-lesson",
                "V",
                aria_label="Last lesson",
                title="Last lesson (V)",
                data_testid="lesson",
            )
            lesson.bind_visibility_from(coaching, "tally", lambda tally: tally.mistakes > 0)
        with self, Island():
            hint = button("Hint", coaching.ask_for_hint, "hint", "?", data_testid="hint")
            hint.bind_enabled_from(coaching, "remarks", lambda remarks: remarks.can_hint)

    def _show(self, advice: Advice | None, best: Action | None) -> None:
        if advice and best:
            self.show_values(advice, best)
        else:
            self.hide_values()

    def _review(self) -> None:
        def show(lesson: Lesson | None) -> None:
            news.set_text(words.lesson_words(lesson) if lesson else "No mistake of yours is on record.")
            if lesson and not news.is_deleted:
                hand.set_text(words.lesson_hand(lesson))
                bars.draw(lesson.advice.values, on_stake(lesson.advice.position.bet), lesson.grade.better)

        dialog = Dialog("Your last lesson", "review")
        with dialog.body:
            hand = Node(tag="h3")
            news = Node("", "Looking it up…", tag="p", role="status", data_testid="lesson-words")
            bars = ValueBars().set(data_testid="lesson-values").set_visibility(False)
        with dialog.foot:
            button("Play on", dialog.close, "primary", "Space")
        Latest(Coaching.last_lesson, show, news.set_text).ask(self._coaching)


def _at_fault(remarks: Remarks) -> bool | None:
    return bool(remarks.mistake or remarks.departure) or None


def _quietness(remarks: Remarks) -> str | None:
    if words.said(remarks) or remarks.advice or remarks.prices or remarks.departure:
        return None
    return "hint" if remarks.can_hint else "wholly"


def _prices(prices: tuple[SidePrice, ...]) -> None:
    for price in prices:
        Node("", words.side_price(price), tag="p")
