"""A choice from a past round, dealt again to be played another way."""

from nicegui import ui

from engine.house.counting.own_table import PracticeVenue
from engine.house.history.practice import Practice
from engine.house.history.record import Record
from engine.house.history.replay import Replay
from engine.house.history.rounds import Move
from ui.console.bound import BoundVisit
from ui.console.console import Console
from ui.console.playback import Playback
from ui.felt.felt import Felt, places_in_play
from ui.kit.buttons import Press
from ui.kit.elements import box, link
from ui.pages.history.rounds import replay_path
from ui.site.frame import TABLE_STYLES, Frame
from ui.site.site import Site
from ui.words import prompts, results


class PracticePage:
    """The real table and console, on a separate `House` in memory."""

    def __init__(self, site: Site, replay: Replay, move: Move) -> None:
        self._frame = frame = Frame(site, "Try it again", "/history", (*TABLE_STYLES, "replay"), fixed=True)
        self._practice = practice = Practice(replay, move, frame.player, site.jobs.chart_if_ready)
        self._visit = visit = BoundVisit(
            practice.house,
            frame.player,
            frame.player,
            PracticeVenue(practice.house, frame.player, move.position.method),
        )
        back = replay_path(replay.round.table_id, replay.round.table.seq)
        with frame.main:
            with box("stage"):
                self._felt = Felt(frame.deck, linked=False)
            playback = Playback(frame, self._felt, visit, self._draw)
            console = Console(frame, visit)
        console.coaching.hides_count = Record(site.house, site.historian, frame.player).hides_count(replay)
        console.coaching.refresh()
        with console.purse.clear():
            ui.label("Practice").classes("balance")
            ui.label("No money, no record").classes("eyebrow")
        with console.controls, box("steps tall") as self._after:
            link("Back to the replay", back, "button", data_testid="back-to-replay")
            self._again = Press("Deal it again", self._deal, "primary", "Space", data_testid="deal-again")
        with frame.tools:
            link("Back to the replay", back, "button quiet")
        ui.context.client.on_delete(practice.close)
        playback.redraw()

    def _deal(self, _: int) -> None:
        self._visit.attempt(self._practice.deal)

    def _draw(self, moving: bool) -> None:
        visit = self._visit
        table = visit.table
        over = not table.in_round and not visit.pending
        self._felt.draw(table, places_in_play(table, visit.player), moving=moving)
        result = f"{results.headline(table, self._frame.player)} · Practice only"
        self._felt.message.set_text(result if over else prompts.message(visit))
        self._after.set_visibility(over)
        self._again.offer(table.round if over else None)
