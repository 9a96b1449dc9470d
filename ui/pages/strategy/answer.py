"""The hand calculator's answer: the best action and why, each action's value, and how the dealer finishes."""

from nicegui import binding, ui

from engine.analysis.strategy.answers import CalculatorAnswer
from engine.analysis.strategy.calculator import BET
from engine.game.actions import Action
from engine.game.payouts import even_money_profit
from ui.console.values import SPLIT_NOTE, ValueBars, on_stake
from ui.kit.elements import bind_attribute, box, heading, paragraph
from ui.kit.forms import Problem
from ui.kit.plots import GOLD, GREEN, INK, RED, axis, plot
from ui.words import reasons
from ui.words.charts import worth_on
from ui.words.reasons import doing

_COLOURS = {"win": GREEN, "push": GOLD, "lose": RED}


@binding.bindable_dataclass
class AnswerState:
    words: str = ""
    problem: str = ""
    answer: CalculatorAnswer | None = None
    working: bool = False


class AnswerPanel(ui.card):
    def __init__(self) -> None:
        super().__init__()
        self.classes("answer").props("data-testid=answer")
        self.shown = shown = AnswerState()
        bind_attribute(self, "aria_busy", shown, "working", lambda busy: "true" if busy else None)
        with self:
            ui.label().classes("verdict").props("role=status data-testid=advice").bind_text_from(shown, "words")
            Problem().bind_text_from(shown, "problem")
        with self, box("worked").bind_visibility_from(shown, "answer", bool):
            paragraph(data_testid="insurance-value").bind_text_from(shown, "answer", _insurance)
            ui.label().classes("eyebrow").bind_text_from(shown, "answer", _heading)
            self._bars = ValueBars()
            paragraph("", "field-help", data_testid="exactness").bind_text_from(shown, "answer", _notes)
            heading("How the dealer finishes, if you stand", level=3)
            label = {"show": True, "position": "top", "color": INK, "formatter": "{c}%"}
            self._plot = plot(
                "How the dealer finishes",
                {
                    "grid": {"left": 0, "right": 0, "top": 24, "bottom": 46},
                    "tooltip": {"show": False},
                    "xAxis": axis("category", axisLabel={"interval": 0, "lineHeight": 17}),
                    "yAxis": axis(show=False),
                    "series": [{"type": "bar", "label": label, "data": [], "barCategoryGap": "22%"}],
                },
            )

    def say(self, words: str, problem: str = "") -> None:
        """Show words or a problem in place of an answer."""
        shown = self.shown
        shown.words, shown.problem, shown.answer, shown.working = words, problem, None, False

    def draw(self, answer: CalculatorAnswer) -> None:
        shown = self.shown
        shown.words, shown.problem, shown.answer, shown.working = _verdict(answer), "", answer, False
        self._bars.draw(
            answer.advice.values, on_stake(BET), answer.advice.perfect, doubled=answer.question.setup.doubles > 0
        )
        self._draw_dealer(answer)

    def _draw_dealer(self, answer: CalculatorAnswer) -> None:
        names, bars = [], []
        for finish, result in answer.if_standing.items():
            names.append(f"{'BJ' if finish == 'blackjack' else finish.capitalize()}\n{result}")
            style = {"color": _COLOURS[result], "borderRadius": [4, 4, 0, 0]}
            bars.append({"value": round(100 * answer.odds.dealer[finish], 1), "itemStyle": style})
        self._plot.options["xAxis"]["data"], self._plot.options["series"][0]["data"] = names, bars
        chances = ", ".join(f"{finish} {answer.odds.dealer[finish]:.1%}" for finish in answer.if_standing)
        self._plot.props["aria-label"] = f"How the dealer finishes: {chances}"
        self._plot.update()


def _verdict(answer: CalculatorAnswer) -> str:
    advice = answer.advice
    if answer.question.setup.is_charlie:
        return "This hand is a Charlie: it wins against anything but a blackjack."
    if len(advice.values) == 1:
        return "The only choice is even money." if answer.even_money else "This hand has no choice: it stands."
    hint = reasons.hint(advice, answer.odds, "perfect")
    by_chart = doing(doubled=answer.question.setup.doubles > 0)[advice.basic]
    return f"{hint} The chart says {by_chart}." if advice.grade(advice.basic, "perfect").better else hint


def _heading(answer: CalculatorAnswer | None) -> str:
    worth = worth_on(BET, answer.advice.position.decision.doubles if answer else 0)
    return f"{worth}, if the dealer has no blackjack" if answer and answer.peeked else worth


def _insurance(answer: CalculatorAnswer | None) -> str:
    """Return what each answer to the offer under an ace is worth, before anyone knows the hole card."""
    if not answer or answer.insurance is None:
        return ""
    gain, written = answer.insurance, on_stake(BET)
    choice = "take it" if gain > 0 else "decline it"
    if answer.even_money:
        sure = even_money_profit(BET) / BET
        return f"Even money is {written(sure)} for certain, and declining {written(sure - gain)} on average: {choice}."
    return f"Insurance is a bet of its own, worth {written(gain)} on average: {choice}."


def _notes(answer: CalculatorAnswer | None) -> str:
    if not answer:
        return ""
    notes = {
        "This pair is played by its total, as when it cannot be split.": answer.question.by_total,
        "So few cards are left that these values are approximate.": answer.advice.approximate,
        SPLIT_NOTE: Action.SPLIT in answer.advice.values,
    }
    return " ".join(note for note, holds in notes.items() if holds)
