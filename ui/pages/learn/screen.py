"""Where a chapter is played: a drill's screen, with larger words, a bar of progress and one button to go on."""

from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from nicegui import ui

from engine.game.actions import Action
from engine.game.refusal import Refused
from engine.house.training.course.learner import Learner
from engine.house.training.course.outline import Chapter
from ui.console.actions import ActionButtons, Moves
from ui.console.drill_screen import DrillScreen
from ui.kit.buttons import Press
from ui.kit.elements import box, heading, set_attributes
from ui.kit.forms import Problem
from ui.site.site import Site
from ui.words.course import short_title

_ENDED = "ended"


def path_to(chapter: Chapter) -> str:
    return f"/learn/{chapter.name}"


class ChapterScreen(DrillScreen):
    def __init__(self, site: Site, title: str, on_move: Callable[[int, Action], object]) -> None:
        super().__init__(site, title, styles=("course",), back="/learn")
        self.learner = Learner(site.house, site.jobs, site.bookmarks, self.frame.player)
        self._query = dict(ui.context.client.request.query_params)
        self.ended = _ENDED in self._query  # so a reload shows a chapter's end, and a link to it starts it again
        self._presses = 0
        self._then: Callable[[], object] = lambda: None
        self.frame.root.classes("chapter")
        with self.stage:
            self._sheet = box("sheet", role="region", aria_label="Lesson", tabindex=0, data_testid="sheet")
        self._sheet.bind_visibility_from(self.shown, "cover", bool)
        with self.purse:
            self._pips = box("pips", role="img", data_testid="pips").set_visibility(False)
        with self.controls:
            self._actions = ActionButtons(on_move).set_visibility(False)
            self._next = Press("", self._go_on, "primary wide", "Space", data_testid="next")
            self._problem = Problem()

    def cover(self, title: str, eyebrow: str = "") -> ui.element:
        """Lay a new sheet over the felt, and return it to be filled."""
        self.shown.cover, self.shown.spoken, self.shown.caption = "lesson", f"{eyebrow} {title}", ""
        with self._sheet.clear():
            if eyebrow:
                ui.label(eyebrow).classes("eyebrow")
            heading(title)
        return self._sheet

    def progress(self, marks: Sequence[bool], hands: int) -> None:
        """Show a pip for each hand, with whether those played so far were right."""
        set_attributes(self._pips, aria_label=f"{len(marks)} of {hands} hands played").set_visibility(True)
        with self._pips.clear():
            for number in range(hands):
                box(data_mark=None if number >= len(marks) else "right" if marks[number] else "wrong")

    def offer_moves(self, moves: Moves, lit: Action | None = None) -> None:
        self.shown.cover, self._actions.moves, self._actions.suggested = None, moves, lit
        self._actions.set_visibility(True)
        self._next.set_visibility(False).offer(None)

    def offer_next(self, label: str, then: Callable[[], object]) -> None:
        self._then, self._presses = then, self._presses + 1
        self._actions.set_visibility(False)
        self._next.set_text(label)
        self._next.set_visibility(True).offer(self._presses)

    def offer_chapter(self, chapter: Chapter | None, lead: str = "Next") -> None:
        label = f"{lead}: {short_title(chapter)}" if chapter else "Back to Learn"
        self.offer_next(label, lambda: ui.navigate.to(path_to(chapter) if chapter else "/learn"))

    def keep(self, progress: Callable[[], object]) -> None:
        """Store some progress, or say why it could not be."""
        try:
            progress()
        except Refused as refusal:
            self._problem.set_text(str(refusal))

    def mark_ended(self) -> None:
        """Say in the address that the chapter has been played to its end."""
        ui.navigate.history.replace(f"?{urlencode(self._query | {_ENDED: 'yes'})}")

    def _go_on(self, _: int) -> None:
        self._then()
