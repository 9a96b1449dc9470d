"""What the solver says about the count on the form, kept up to date as the form changes."""

from collections.abc import Callable
from typing import NamedTuple

from engine.game.refusal import Refused
from engine.house.lab.draft import Draft
from engine.house.lab.reading import read_counting
from engine.house.workers.lab import Counting, Lab, Study
from engine.house.workers.latest import Latest


class Findings(NamedTuple):
    study: Study | None = None  # the latest, which is of an earlier draft while the next is worked out
    busy: bool = False
    failure: str = ""

    @property
    def current(self) -> Study | None:
        """Return the study if it answers the latest question."""
        return None if self.busy else self.study


class Studies:
    """`on_news` is called when an answer or a failure has changed `findings`."""

    def __init__(self, lab: Lab, on_news: Callable[[], object]) -> None:
        self.findings = Findings()
        self._on_news = on_news
        self._wanted: Counting | None = None
        self._asked: Counting | None = None
        self._latest = Latest(lab.study, self._answered, self._failed)

    def follow(self, draft: Draft) -> None:
        """Note that this draft's count is the one to study, unless its tags make no sense."""
        try:
            counting = read_counting(draft)
        except Refused:
            return
        if counting != self._wanted:
            self._wanted, self._asked, self.findings = counting, None, Findings(self.findings.study, busy=True)

    def work(self) -> None:
        """Set the solver to work on that count, unless it has been asked already."""
        if self._wanted and self._wanted != self._asked:
            self._asked = self._wanted
            self._latest.ask(self._wanted)

    def retry(self) -> None:
        """Have the next `follow` start afresh, if the last answer was a failure."""
        if self.findings.failure:
            self._wanted = None

    def _answered(self, study: Study) -> None:
        if self._asked:
            self.findings = Findings(study)
            self._on_news()

    def _failed(self, sentence: str) -> None:
        self.findings = Findings(failure=sentence)
        self._on_news()
