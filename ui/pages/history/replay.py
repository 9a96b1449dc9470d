"""`/replay/TABLE/SEQ`: a finished round on the felt, step by step. `…/try/N` deals its Nth choice again."""

import re
from collections.abc import Callable

from nicegui import background_tasks, ui

from engine.analysis.coach import reasons
from engine.analysis.coach.advice import Advice
from engine.analysis.coach.reasons import Odds
from engine.game import events as e
from engine.game.actions import Action
from engine.game.events import PlayerId
from engine.game.money import dollars
from engine.house.history.practice import Practice
from engine.house.history.replay import Moment, Replay, find
from engine.house.history.rounds import Move
from engine.house.shared import guests
from engine.house.store.tables import TableId
from engine.house.venue import OneRound
from engine.house.workers.consulting import consult
from ui.console.coach_box import CoachBox
from ui.console.console import Console
from ui.felt.bound import BoundVisit
from ui.felt.felt import Felt, guest_name, places_in_play
from ui.felt.frame import TABLE_STYLES, Frame
from ui.felt.show import Show
from ui.kit.assets import href
from ui.kit.buttons import Press, button
from ui.kit.node import Node, link
from ui.pages.history.rounds import replay_path
from ui.server.site import Site
from ui.words import history as history_words
from ui.words import prompts, results
from ui.words.narration import narration
from ui.words.numbers import counted

_STYLES = (*TABLE_STYLES, "replay")
_DID = {
    Action.HIT: "hit",
    Action.STAND: "stood",
    Action.DOUBLE: "doubled",
    Action.SPLIT: "split",
    Action.SURRENDER: "surrendered",
    Action.INSURE: "insured",
    Action.EVEN_MONEY: "took even money",
    Action.DECLINE: "declined",
}


def register(site: Site) -> None:
    async def look_up(table: str, seq: str) -> Replay | None:
        if re.fullmatch("[0-9]{1,18}/[0-9]{1,18}", f"{table}/{seq}"):
            return await site.historian.read(find, site.player(), int(table), int(seq))
        return None

    @ui.page("/replay/{table}/{seq}", response_timeout=30)
    async def replay(table: str, seq: str) -> None:
        if found := await look_up(table, seq):
            ReplayPage(site, found, [found.before, found.after])
        else:
            _not_found(site)

    @ui.page("/replay/{table}/{seq}/try/{choice}", response_timeout=30)
    async def practice(table: str, seq: str, choice: str) -> None:
        found = await look_up(table, seq)
        moves = {str(number): move for number, move in enumerate(found.round.moves(site.player()) if found else (), 1)}
        if found and choice in moves:
            PracticePage(site, found, moves[choice])
        else:
            _not_found(site)


def _not_found(site: Site) -> None:
    ui.status_code(404)
    with Frame(site, "No such round", "/history").main:
        Node("lead", "That round is not in your history. Only those who played a round can replay it.", tag="p")
        with Node("row-of"):
            link("Your history", "/history", "button")


class ReplayPage:
    def __init__(self, site: Site, replay: Replay, beside: list[tuple[TableId, int] | None]) -> None:
        table = replay.round.table
        self._frame = frame = Frame(site, f"Replay of round {table.round:,}", "/history", _STYLES, fixed=True)
        self._path, self._moments = replay_path(replay.round.table_id, table.seq), replay.moments
        self._choices = {index: moment.move for index, moment in enumerate(replay.moments) if moment.move}
        self._answers: dict[int, tuple[Advice, Odds]] = {}
        self._names = {
            spot.player: guests.name(site.house.database, spot.player) or guest_name(spot.player)
            for spot in table.spots
        }
        self._at = min(self._choices, default=len(replay.moments) - 1)
        with frame.main:
            with Node("stage"):
                self._felt = Felt(frame.deck).set(data_phase="waiting")
            self._live = Node("unseen", "", role="status")
            with Node("console replaying"):
                with Node("purse"):
                    Node("eyebrow", history_words.when(replay.at, site.house.now()))
                    Node("balance", f"Round {table.round:,}")
                    Node("eyebrow", history_words.purse(replay.scope))
                with Node("controls"):
                    self._build_controls()
                self._coach = CoachBox()
        with frame.tools:
            for name, other in zip(("Earlier round", "Later round"), beside, strict=True):
                if other:
                    link(name, replay_path(*other), "button quiet")
            link("Check this shoe", f"/shoe/{table.fingerprint}", "button quiet", data_testid="check-shoe")
        self._go(self._at)
        background_tasks.create(self._consult())

    def _build_controls(self) -> None:
        last = len(self._moments) - 1
        with Node("steps", role="group", aria_label="Replay"):
            self._start = _stepper("Start", "Home", lambda: self._go(0))
            self._back = _stepper("Back", "ArrowLeft", lambda: self._go(self._at - 1))
            self._forward = _stepper("Forward", "ArrowRight", lambda: self._go(self._at + 1))
            self._end = _stepper("Result", "End", lambda: self._go(last))
        with Node("steps").set_visibility(bool(self._choices)):
            button("Next choice", self._next_choice, key="N", data_testid="next-choice")
            self._again = link("Try it again", "", "button primary", data_key="T", data_testid="try-again")

    def _next_choice(self) -> None:
        self._go(next((index for index in self._choices if index > self._at), min(self._choices)))

    def _go(self, index: int) -> None:
        last = len(self._moments) - 1
        index = max(0, min(index, last))
        moving, self._at = index == self._at + 1 and self._frame.speed != "instant", index
        moment, me = self._moments[index], self._frame.player
        table = moment.step.table
        self._felt.draw(table, places_in_play(table, me, self._name), moving=moving)
        self._felt.set(data_step=index)
        self._live.set_text(narration(moment.step, me, self._name))
        for node, end in ((self._start, 0), (self._back, 0), (self._forward, last), (self._end, last)):
            node.set(disabled=index == end or None)
        latest = max(1, sum(choice <= index for choice in self._choices))
        self._again.set(href=href(f"{self._path}/try/{latest}"))
        self._draw_coach()

    def _draw_coach(self) -> None:
        moment, standard = self._moments[self._at], self._frame.preferences.standard
        self._coach.aside.set_text(f"Step {self._at + 1} of {len(self._moments)}")
        if not moment.move or self._at not in self._answers:
            self._coach.hide_values()
            self._coach.tell(self._review())
            self._felt.message.set_text(
                f"You {_DID[moment.move.action]} here" if moment.move else self._caption(moment)
            )
            return
        advice, odds = self._answers[self._at]
        grade = advice.grade(moment.move.action, standard)
        self._coach.show_values(advice, advice.recommended(standard))
        said = reasons.verdict(advice, odds, grade) or reasons.hint(advice, odds, standard)
        self._coach.tell(said, mistake=grade.better is not None)
        judged = f"{reasons.DOING[grade.better].capitalize()} was better" if grade.better else "Right"
        self._felt.message.set_text(f"You {_DID[grade.action]} here · {judged}")

    def _review(self) -> str:
        if not self._choices:
            return "You made no choice in this round."
        if not self._answers:
            return "" if self._frame.site.jobs.ready else "The coach is warming up."
        standard = self._frame.preferences.standard
        grades = [self._answers[index][0].grade(move.action, standard) for index, move in self._choices.items()]
        wrong = [grade.cost for grade in grades if grade.better]
        verdict = f"{counted(len(wrong), 'mistake')} cost {dollars(sum(wrong))}" if wrong else "No mistakes"
        return f"You made {counted(len(grades), 'choice')} in this round. {verdict}."

    def _caption(self, moment: Moment) -> str:
        me = self._frame.player
        match event := moment.step.event:
            case e.RoundStarted():
                return f"You bet {dollars(sum(spot.bet for spot in moment.step.table.spots_of(me)))}"
            case e.Acted(player, timed_out=timed_out):
                who = "You" if player == me else self._name(player)
                return f"{who} {'timed out, and ' * timed_out}{_DID[event.action]}"
            case e.Peeked():
                return "The dealer peeks: no blackjack"
            case e.Refilled():
                return "The cards ran out, and more were shuffled in"
            case e.RoundEnded():
                return results.round_result(moment.step.table, me)
        return ""

    def _name(self, player: PlayerId) -> str:
        return self._names[player]

    async def _consult(self) -> None:
        think = self._frame.site.jobs.think
        self._answers = {index: await think(consult, move.position) for index, move in self._choices.items()}
        if not self._coach.is_deleted:
            self._draw_coach()


def _stepper(name: str, key: str, on_click: Callable[[], object]) -> Node:
    return button(name, on_click, key=key.upper(), data_testid=name.lower()).set(aria_keyshortcuts=key)


class PracticePage:
    """The real table and console, on a house of their own."""

    def __init__(self, site: Site, replay: Replay, move: Move) -> None:
        self._frame = frame = Frame(site, "Try it again", "/history", _STYLES, fixed=True)
        self._practice = practice = Practice(replay, move, frame.player, site.jobs.chart_if_ready)
        self._visit = visit = BoundVisit(
            practice.house, frame.player, frame.player, OneRound(practice.house, frame.player)
        )
        back = replay_path(replay.round.table_id, replay.round.table.seq)
        with frame.main:
            with Node("stage"):
                self._felt = Felt(frame.deck, linked=False)
            show = Show(frame, self._felt, visit, self._draw)
            console = Console(frame, visit)
        with console.purse.clear():
            Node("balance", "Practice")
            Node("eyebrow", "No money, no record")
        with console.controls, Node("steps tall") as self._after:
            link("Back to the replay", back, "button", data_testid="back-to-replay")
            self._again = Press("Deal it again", self._deal, "primary", "Space", data_testid="deal-again")
        with frame.tools:
            link("Back to the replay", back, "button quiet")
        ui.context.client.on_delete(practice.close)
        show.redraw()

    def _deal(self, _: int) -> None:
        self._visit.attempt(self._practice.deal)

    def _draw(self, moving: bool) -> None:
        visit = self._visit
        table = visit.table
        over = not table.in_round and not visit.pending
        self._felt.draw(table, places_in_play(table, visit.player), moving=moving)
        result = f"{results.round_result(table, self._frame.player)} · Practice only"
        self._felt.message.set_text(result if over else prompts.message(visit))
        self._after.set_visibility(over)
        self._again.offer(table.round if over else None)
