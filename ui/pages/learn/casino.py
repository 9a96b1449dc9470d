"""`/learn/casino`: choosing a table, buying in, the signals, and how much to bring."""

from functools import partial

from nicegui import binding, ui

from engine.game.money import DOLLAR, Cents, dollars
from engine.game.refusal import Refused
from engine.house.training.course.evening import GOOD_TABLE, HOURS, POOR_TABLE, RISK, ROUNDS, evening
from engine.house.training.course.learner import Learner
from engine.house.training.course.outline import CASINO
from engine.house.training.course.prices import Play
from ui.console.prices import PriceList
from ui.kit.assets import static
from ui.kit.buttons import button
from ui.kit.elements import bind_attribute, box, heading, link, paragraph, tagged
from ui.kit.forms import Problem
from ui.kit.refreshing import Refreshing
from ui.pages.learn.prices import waiting_for
from ui.site.frame import Frame
from ui.site.rules_address import written
from ui.site.site import Site
from ui.words import course, rulebook

_GOOD, _POOR = Play(GOOD_TABLE, GOOD_TABLE), Play(POOR_TABLE, POOR_TABLE)
_CHIPS = {1: "White", 5: "Red", 25: "Green", 100: "Black"}
_BETS = (5, 10, 15, 25, 50)
_BUYING_IN = (
    "Ask before you sit. Some tables take nobody until the next shuffle.",
    "Between rounds, lay your cash on the felt outside the circle. The dealer gives you chips for it.",
    "Stack your bet with the largest chip at the bottom. Once the cards come, touch neither it nor them.",
    "A sign gives the table’s minimum bet. Leave the side bets alone: they cost many times as much.",
    "When you leave, take your chips to the cashier. The dealer cannot give you cash.",
)
_SIGNALS = {
    "hit": ("Hit", "Tap the felt behind your cards."),
    "stand": ("Stand", "Wave a flat hand over your cards."),
    "double": ("Double", "Put an equal stack beside your bet, never on it. Show one finger."),
    "split": ("Split", "Put an equal stack beside your bet. Show two fingers."),
    "surrender": ("Surrender", "To give up a hand for half the bet, say it, and draw a line behind your bet."),
}
_IN_THE_HAND = (
    "Where cards are dealt face down, you hold them in one hand. Scrape them towards you to hit, tuck them under your "
    "bet to stand, and turn them up before you double or split."
)


@binding.bindable_dataclass
class EveningState:
    bet: Cents = 10 * DOLLAR


class CasinoPage:
    def __init__(self, site: Site) -> None:
        frame = Frame(site, course.title(CASINO), "/learn", ("course", "learn"))
        self._learner = Learner(site.house, site.jobs, site.bookmarks, frame.player)
        self._chosen, self._prices = EveningState(), PriceList(site.jobs)
        self._prices.want([_GOOD, _POOR])
        with frame.main.classes("guide"):
            self._build_tables()
            _buying_in()
            _signals()
            self._build_money()
            with box("honest", tag="section"):
                heading("The house wins in the long run")
                paragraph(
                    "Good play makes the loss small. It does not turn it into a win, and no pattern of bets does "
                    "either. Bring only what you would happily spend on a night out, and stop when it is gone."
                )
            with ui.row():
                button("Finish the chapter", self._finish, "primary wide", data_testid="next")
                link("Get a chart to take along", f"/strategy?{written(GOOD_TABLE)}", "button wide")
            self._problem = Problem()

    def _finish(self) -> None:
        try:
            self._learner.finish(CASINO)
        except Refused as refusal:
            self._problem.set_text(str(refusal))
        else:
            ui.navigate.to("/learn")

    def _build_tables(self) -> None:
        with box(tag="section"):
            heading("Walk past 6 to 5")
            paragraph("Read the felt before you sit. A blackjack on $10 wins $15 at 3 to 2, and only $12 at 6 to 5.")
            with box("two-tables"):
                for play, verdict in ((_GOOD, "✓ Sit down"), (_POOR, "✗ Walk on")):
                    with box("cloth-panel", data_poor=play is _POOR or None):
                        tagged("span", rulebook.felt_lines(play.table)[0], "printed")
                        cost = tagged("b", data_testid="table-cost")
                        cost.bind_text_from(self._prices, "known", partial(_cost, play))
                        tagged("span", "lost in every $100")
                        tagged("span", verdict, "verdict-pill")
            paragraph("Played by the chart, with six decks and a dealer who hits soft 17, as most do.", "aside")

    def _build_money(self) -> None:
        with box(tag="section"):
            heading("How much to bring")
            paragraph(f"For {HOURS} hours, about {ROUNDS} hands, played by the chart at 3 to 2. What will you bet?")
            with box("bet-choice", role="group", aria_label="Your bet"):
                for bet in (amount * DOLLAR for amount in _BETS):
                    choice = button(dollars(bet), partial(setattr, self._chosen, "bet", bet))
                    bind_attribute(choice, "aria_pressed", self._chosen, "bet", partial(_is_chosen, bet))
            Refreshing("", self._prices, "known", self._build_priced, lambda known: known.get(_GOOD))

    def _build_priced(self, edge: float | None) -> None:
        if edge is None:
            waiting_for(self._prices)
        else:
            Refreshing("cloth-panel evening", self._chosen, "bet", partial(_evening, edge), role="status")


def _cost(play: Play, known: dict[Play, float]) -> str:
    return course.per_hundred(known[play]) if play in known else "…"


def _is_chosen(bet: Cents, chosen: Cents) -> bool:
    return bet == chosen


def _evening(edge: float, bet: Cents) -> None:
    outlook = evening(bet, edge)
    tagged("b", f"Bring {dollars(outlook.bring)}", data_testid="bring")
    paragraph(
        f"There is a {1 - RISK:.0%} chance that it lasts the evening. You leave ahead {outlook.ahead:.0%} of the time. "
        f"On average, an evening costs {dollars(round(outlook.average_loss / DOLLAR) * DOLLAR)}."
    )


def _buying_in() -> None:
    with box(tag="section"):
        heading("Buying in")
        with box("cloth-panel usual-chips"):
            for amount, colour in _CHIPS.items():
                with box():
                    box(tag="img", src=static(f"chips/{amount}-side.svg"), alt=f"{colour} chip")
                    tagged("span", f"${amount}")
        with box("customs", tag="ol"):
            for custom in _BUYING_IN:
                tagged("li", custom)


def _signals() -> None:
    with box(tag="section"):
        heading("Play with your hand, not your voice")
        paragraph("The cameras must see each move, so the dealer waits for a signal.")
        with box("signals"):
            for name, (move, how) in _SIGNALS.items():
                with box(tag="figure"):
                    box(tag="img", src=static(f"signals/{name}.svg"), alt="")
                    with box(tag="figcaption"):
                        tagged("b", move)
                        paragraph(how)
        paragraph(_IN_THE_HAND, "aside")
