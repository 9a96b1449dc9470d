"""What the history page is showing. Its parts bind to this."""

from nicegui import binding

from engine.house.history.report import Totals
from engine.house.history.selection import Overview, RoundPage, Selection


@binding.bindable_dataclass
class HistoryState:
    selection: Selection
    listing: RoundPage
    totals: Totals
    overview: Overview | None = None  # None until it has been read
    busy: bool = True  # the latest rounds are still being read or graded
    news: str = ""  # of work that is still going on
    problem: str = ""
    nothing: str = ""  # the heading that stands in for an empty history
