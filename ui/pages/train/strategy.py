"""The page of the strategy drill."""

from nicegui import ui

from engine.analysis.strategy.chart import Section
from engine.game.actions import Action, is_free
from engine.game.refusal import Refused
from engine.game.table import Table
from engine.house.training.repetition import Cause
from engine.house.training.strategy import Posed, StrategyDrill
from ui.console.actions import ActionButtons, Moves
from ui.console.drill_screen import DrillScreen
from ui.kit.buttons import button
from ui.kit.forms import Problem
from ui.site.page_work import PageWork
from ui.site.site import Site
from ui.words import reasons, results

_CAUSES: dict[Cause, str] = {"table": "You missed this one at the table", "missed": "You missed this one before"}
_WELCOME = "Play each hand by the chart. What you miss, here or at the table, comes back until you know it."


class StrategyDrillPage:
    _drill: StrategyDrill  # from when the solver has the chart

    def __init__(self, site: Site, section: Section | None) -> None:
        self._screen = screen = DrillScreen(site, "Strategy drill")
        self._rules = screen.frame.rules
        opening = PageWork(screen.trainer.strategy_drill, self._begin, self._fail)
        self._dealing = PageWork(StrategyDrill.deal, self._ask, self._fail)
        with screen.controls:
            self._actions = ActionButtons(self._answer)
            self._again = button("Try again", ui.navigate.reload, "primary wide").set_visibility(False)
            self._problem = Problem()
        self._actions.moves = Moves(self._rules)
        screen.lay(Table(rules=self._rules))
        screen.phase("dealing")
        screen.say("" if site.jobs.ready else results.WARMING_UP)
        opening.ask(section)

    def _begin(self, drill: StrategyDrill) -> None:
        self._drill = drill
        self._screen.say(_WELCOME)
        self._show_score()
        self._dealing.ask(drill)

    def _fail(self, problem: str) -> None:
        self._screen.say(problem)
        self._actions.set_visibility(False)
        self._again.set_visibility(True)
        self._screen.phase("waiting")

    def _ask(self, posed: Posed) -> None:
        hand = posed.advice.position.decision
        kind = "You have doubled" if hand.doubles else "A free hand" if hand.free else ""
        self._screen.ask(posed.table, " · ".join(filter(None, (kind, _CAUSES.get(posed.lesson.cause)))))
        self._screen.cue("win" if self._drill.at_milestone else "card")
        self._offer(None)

    def _offer(self, suggested: Action | None) -> None:
        self._actions.suggested = suggested
        self._actions.moves = self._moves(self._drill.offered, self._drill.turn)
        self._screen.phase("deciding")

    def _moves(self, offered: frozenset[Action], turn: int | None) -> Moves:
        assert self._drill.posed
        hand = self._drill.posed.advice.position.decision
        free = [action for action in offered if is_free(self._rules, hand, action)]
        return Moves(self._rules, offered, turn, hand.doubles > 0, free)

    def _answer(self, turn: int, action: Action) -> None:
        screen, drill = self._screen, self._drill
        try:
            grade = drill.answer(turn, action)
        except Refused as refusal:
            self._problem.set_text(str(refusal))
            return
        assert drill.posed
        advice, odds, name = drill.posed.advice, drill.posed.odds, drill.posed.lesson.square.name
        self._problem.set_text("")
        self._show_score()
        if grade.better:
            screen.say(f"{name}. {reasons.verdict(advice, odds, grade)}", right=False)
            screen.shown.caption = f"Press {self._actions.moves.name(grade.better)} to go on"
            self._offer(grade.better)
            return
        if drill.missed:
            screen.say("")
        else:
            why = reasons.reason(advice, odds, action, next(other for other in advice.values if other is not action))
            screen.say(f"Last hand, {name}: {self._actions.moves.name(action).lower()}. {why}", right=True)
        self._actions.moves = self._moves(advice.position.offered, None)
        screen.phase("dealing")
        self._dealing.ask(drill)

    def _show_score(self) -> None:
        drill, notes = self._drill, []
        if drill.right:
            notes.append(f"{drill.right} of {drill.answers} right")
        if best := self._screen.trainer.best_streak:
            notes.append(f"best streak {best}")
        self._screen.shown.score, self._screen.shown.tally = (
            f"Streak {drill.streak}" if drill.answers else "",
            " · ".join(notes),
        )
