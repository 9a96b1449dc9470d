"""The hand calculator's answer: the best action and why, each action's value, and how the dealer finishes."""

from dataclasses import dataclass

from engine.analysis.coach import reasons
from engine.analysis.coach.advice import Advice
from engine.analysis.coach.reasons import DOING, Odds
from engine.analysis.strategy.calculator import BET, Setup
from engine.game.actions import Action
from engine.game.money import dollars
from engine.game.refusal import Refused
from engine.game.rules import dealer_peeks, is_blackjack, offers_even_money, offers_insurance, showdown
from engine.house.workers.consulting import consult
from ui.console.values import SPLIT_NOTE, ValueBars, on_stake
from ui.kit.forms import Problem
from ui.kit.node import Node
from ui.kit.plots import GOLD, GREEN, INK, RED, axis, plot

_COLOURS = {"win": GREEN, "push": GOLD, "lose": RED}


@dataclass(frozen=True, slots=True)
class Answer:
    advice: Advice
    odds: Odds
    insurance: float | None  # what taking it gains, where it is offered


def work_out(setup: Setup) -> Answer:
    """For a worker thread. The solver's public face checks the position, and names what makes it impossible."""
    from engine.analysis import action_values, insurance_value

    rules, hand = setup.rules, setup.decision
    try:
        action_values(rules, hand.cards, hand.upcard, setup.unseen, hands=hand.hands)
    except ValueError as error:
        raise Refused(f"{error}.") from error
    offered = offers_insurance(rules.terms, hand.upcard) and len(hand.cards) == 2 and not hand.from_split
    return Answer(*consult(setup.position), insurance_value(rules, hand.cards, setup.unseen) if offered else None)


class AnswerView:
    def __init__(self) -> None:
        self._words = Node("verdict", "", role="status", data_testid="advice")
        self._problem = Problem()
        with Node("worked") as self._worked:
            Node("eyebrow", f"Worth on a {dollars(BET)} bet")
            self._bars = ValueBars()
            self._insurance = Node("", "", tag="p", data_testid="insurance-value")
            self._note = Node("field-help", "", tag="p", data_testid="exactness")
            Node("", "How the dealer finishes, if you stand", tag="h3")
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

    def wait(self, news: str, problem: str = "") -> None:
        self._worked.set_visibility(False)
        self._words.set_text(news)
        self._problem.set_text(problem)

    def draw(self, answer: Answer) -> None:
        advice = answer.advice
        self._worked.set_visibility(True)
        self._problem.set_text("")
        self._words.set_text(_verdict(advice, answer.odds))
        self._bars.draw(advice.values, on_stake(BET), advice.perfect)
        self._insurance.set_visibility(answer.insurance is not None).set_text(_insurance(answer))
        notes = ["So few cards are left that these values are approximate."] * advice.approximate
        notes += ["The dealer has peeked, and has no blackjack."] * _peeked(advice)
        self._note.set_text(" ".join([*notes, *[SPLIT_NOTE] * (Action.SPLIT in advice.values)]))
        self._draw_dealer(advice, answer.odds)

    def _draw_dealer(self, advice: Advice, odds: Odds) -> None:
        finishes = {name: chance for name, chance in odds.dealer.items() if name != "blackjack" or chance}
        results = [_if_standing(advice, name) for name in finishes]
        names = ["BJ" if name == "blackjack" else name.capitalize() for name in finishes]
        self._plot.options["xAxis"]["data"] = [f"{name}\n{result}" for name, result in zip(names, results, strict=True)]
        self._plot.options["series"][0]["data"] = [
            {"value": round(100 * chance, 1), "itemStyle": {"color": _COLOURS[result], "borderRadius": [4, 4, 0, 0]}}
            for chance, result in zip(finishes.values(), results, strict=True)
        ]
        chances = ", ".join(f"{name} {chance:.1%}" for name, chance in finishes.items())
        self._plot.props["aria-label"] = f"How the dealer finishes: {chances}"
        self._plot.update()


def _if_standing(advice: Advice, finish: str) -> str:
    hand = advice.position.decision
    dealer = {"bust": 22, "blackjack": 21}.get(finish) or int(finish)
    blackjack = is_blackjack(hand.total, len(hand.cards), hand.from_split)
    return ("push", "win", "lose")[showdown(hand.total, blackjack, dealer, finish == "blackjack")]


def _peeked(advice: Advice) -> bool:
    return dealer_peeks(advice.position.rules.terms, advice.position.decision.upcard)


def _verdict(advice: Advice, odds: Odds) -> str:
    if len(advice.values) == 1:
        return "This hand has no choice: it stands."
    differs = advice.grade(advice.basic, "perfect").better
    return reasons.hint(advice, odds, "perfect") + (f" The chart says {DOING[advice.basic]}." if differs else "")


def _insurance(answer: Answer) -> str:
    if answer.insurance is None:
        return ""
    position = answer.advice.position
    offer = "Even money" if offers_even_money(position.rules.terms, position.decision.total == 21) else "Insurance"
    worth = on_stake(BET)(answer.insurance)
    return f"{offer} is worth {worth}: {'take' if answer.insurance > 0 else 'decline'} it."
