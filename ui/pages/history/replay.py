"""`/replay/TABLE/SEQ`: a finished round on the felt, step by step. `…/try/N` deals its Nth choice again.

It opens at the first choice or, with `?at=mistake`, at the costliest.
"""

import re
from collections.abc import Callable
from functools import partial

from nicegui import binding, ui

from engine.game.events import PlayerId
from engine.house.history.record import Record
from engine.house.history.replay import Replay
from engine.house.history.review import ReviewedChoice, review
from engine.house.store.tables import TableId
from ui.console.coach_box import CoachBox
from ui.felt.felt import Felt, guest_name, places_in_play
from ui.kit.buttons import button
from ui.kit.elements import bind_attribute, box, link, paragraph, set_attributes
from ui.kit.following import follow
from ui.pages.history import captions
from ui.pages.history.practice import PracticePage
from ui.pages.history.rounds import replay_path
from ui.site.frame import TABLE_STYLES, Frame
from ui.site.page_work import PageWork
from ui.site.site import Site
from ui.words import history as history_words
from ui.words import reasons
from ui.words.narration import narration


def register(site: Site) -> None:
    async def look_up(table: str, seq: str) -> Replay | None:
        if re.fullmatch("[0-9]{1,18}/[0-9]{1,18}", f"{table}/{seq}"):
            return await Record(site.house, site.historian, site.player()).replay(int(table), int(seq))
        return None

    @ui.page("/replay/{table}/{seq}", response_timeout=30)
    async def replay(table: str, seq: str) -> None:
        if found := await look_up(table, seq):
            ReplayPage(site, found)
        else:
            _not_found(site)

    @ui.page("/replay/{table}/{seq}/try/{choice}", response_timeout=30)
    async def practice(table: str, seq: str, choice: str) -> None:
        found = await look_up(table, seq)
        moves = {str(number): move for number, move in enumerate(found.choices.values() if found else (), 1)}
        if found and choice in moves:
            PracticePage(site, found, moves[choice])
        else:
            _not_found(site)


def _not_found(site: Site) -> None:
    ui.status_code(404)
    with Frame(site, "No such round", "/history").main:
        paragraph("That round is not in your history. Only those who played a round can replay it.", "lead")
        with ui.row():
            link("Your history", "/history", "button")


@binding.bindable_dataclass
class ReplayState:
    at: int  # the number of the moment on the felt
    later: tuple[TableId, int] | None  # the player's next round, once there is one


class ReplayPage:
    def __init__(self, site: Site, replay: Replay) -> None:
        table, styles = replay.round.table, (*TABLE_STYLES, "replay")
        self._frame = frame = Frame(site, f"Replay of round {table.round:,}", "/history", styles, fixed=True)
        self._replay, self._last = replay, len(replay.moments) - 1
        self._record = record = Record(site.house, site.historian, frame.player)
        self._shown = ReplayState(min(replay.choices, default=self._last), replay.after)
        self._reviewed: dict[int, ReviewedChoice] | None = None
        self._excuse = "" if site.jobs.ready else "The coach is warming up."  # for having no review
        with frame.main:
            with box("stage"):
                self._felt = set_attributes(Felt(frame.deck), data_phase="waiting")
                bind_attribute(self._felt, "data_step", self._shown, "at")
            ui.label().classes("unseen").props("role=status").bind_text_from(self._shown, "at", self._narration)
            self._build_console()
        with frame.tools:
            if replay.before:
                link("Earlier round", replay_path(*replay.before), "button quiet")
            later = link("Later round", "", "button quiet").bind_visibility_from(self._shown, "later", bool)
            bind_attribute(later, "href", self._shown, "later", lambda other: replay_path(*other) if other else "")
            link("Check this shoe", f"/shoe/{table.fingerprint}", "button quiet", data_testid="check-shoe")
        self._go(self._shown.at)
        self._seeks_mistake = ui.context.client.request.query_params.get("at") == "mistake"
        reviewing = PageWork(partial(review, site.jobs), self._take_review, self._do_without)
        reviewing.ask(replay)
        if not replay.after:
            looking = PageWork(partial(record.replay, replay.round.table_id), self._take_later, lambda _: None)
            follow(record.version, partial(looking.ask, table.seq))
        follow(partial(record.hides_count, replay), self._comment)

    def _take_later(self, replay: Replay | None) -> None:
        self._shown.later = replay.after if replay else None

    def _build_console(self) -> None:
        replay, last = self._replay, self._last
        with box("console replaying"):
            with box("purse"):
                ui.label(history_words.when(replay.at, self._frame.site.house.now())).classes("eyebrow")
                ui.label(f"Round {replay.round.table.round:,}").classes("balance")
                ui.label(history_words.purse(replay.scope)).classes("eyebrow")
            with box("controls"):
                with box("steps", role="group", aria_label="Replay"):
                    self._build_step("Start", "Home", lambda _: 0)
                    self._build_step("Back", "ArrowLeft", lambda at: max(0, at - 1))
                    self._build_step("Forward", "ArrowRight", lambda at: min(last, at + 1))
                    self._build_step("Result", "End", lambda _: last)
                with box("steps").set_visibility(bool(replay.choices)):
                    button("Next choice", self._next_choice, key="N", data_testid="next-choice")
                    again = link("Try it again", "", "button primary", data_key="T", data_testid="try-again")
                    path = replay_path(replay.round.table_id, replay.round.table.seq)
                    bind_attribute(again, "href", self._shown, "at", lambda at: f"{path}/try/{self._choice_by(at)}")
            self._coach = CoachBox()
            self._coach.aside.bind_text_from(self._shown, "at", lambda at: f"Step {at + 1} of {last + 1}")

    def _build_step(self, name: str, key: str, moment_after: Callable[[int], int]) -> None:
        """Add a button that goes to another moment, and is disabled where it would stay at this one."""
        shown = self._shown
        node = button(name, lambda: self._go(moment_after(shown.at)), key=key.upper(), data_testid=name.lower())
        set_attributes(node, aria_keyshortcuts=key)
        node.bind_enabled_from(shown, "at", lambda at: moment_after(at) != at)

    def _choice_by(self, at: int) -> int:
        """Return the number, from 1, of the latest choice up to a moment, or else of the first."""
        return max(1, sum(index <= at for index in self._replay.choices))

    def _next_choice(self) -> None:
        choices = self._replay.choices
        self._go(next((index for index in choices if index > self._shown.at), min(choices, default=self._last)))

    def _go(self, index: int) -> None:
        self._seeks_mistake = False  # a review that comes late takes nobody from where they went
        moving = index == self._shown.at + 1 and self._frame.speed != "instant"
        self._shown.at, table = index, self._replay.moments[index].step.table
        self._felt.draw(table, places_in_play(table, self._frame.player, self._name), moving=moving)
        self._comment()

    def _comment(self) -> None:
        """Put the words for the present moment on the felt and in the coach's box."""
        moment, standard = self._replay.moments[self._shown.at], self._frame.preferences.standard
        if self._reviewed and (choice := self._reviewed.get(self._shown.at)):
            advice = choice.advice.hiding(total=False, count=self._record.hides_count(self._replay))
            odds, grade = choice.odds, choice.grade(standard)
            said = reasons.verdict(advice, odds, grade) or reasons.hint(advice, odds, standard)
            self._coach.show_values(advice, advice.recommended(standard))
            self._coach.tell(said, mistake=grade.better is not None)
            self._felt.message.set_text(captions.choice(self._replay.choices[self._shown.at], grade))
            return
        self._coach.hide_values()
        if self._reviewed is None:
            self._coach.tell(self._excuse)
        else:
            self._coach.tell(captions.summing_up([each.grade(standard) for each in self._reviewed.values()]))
        if moment.move:
            self._felt.message.set_text(captions.choice(moment.move, None))
        else:
            self._felt.message.set_text(captions.caption(moment.step, self._frame.player, self._name))

    def _take_review(self, reviewed: dict[int, ReviewedChoice]) -> None:
        self._reviewed, standard = reviewed, self._frame.preferences.standard
        if self._seeks_mistake and reviewed:
            self._go(max(reviewed, key=lambda at: reviewed[at].grade(standard).cost))
        else:
            self._comment()

    def _do_without(self, problem: str) -> None:
        self._excuse = problem
        self._comment()

    def _narration(self, at: int) -> str:
        return narration(self._replay.moments[at].step, self._frame.player, self._name)

    def _name(self, player: PlayerId) -> str:
        return self._replay.names.get(player) or guest_name(player)
