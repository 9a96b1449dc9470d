"""What How to play says, for one table's rules."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.game.money import DOLLAR, dollars
from engine.game.payouts import FinalHand, Finish, profit
from engine.game.rules import Rules
from engine.game.side_bets import pay_table
from ui.words.course import per_hundred
from ui.words.games import differences_from_blackjack
from ui.words.rulebook import BONUS_NAMES, LINE_NAMES, bonus_odds, in_force, opening, phrase

_OFF = (False, "none")
EXAMPLE_BET = 10 * DOLLAR


class Explanation(NamedTuple):
    cards: str  # "-" is the hole card
    heading: str
    text: str
    pays: Mapping[str, str] = {}  # the odds of each line


def lessons(rules: Rules) -> list[Explanation]:
    """Return the lessons that every table needs, and then one for each optional rule that this table has."""
    wins = dollars(profit(rules.terms, FinalHand(total=21, cards=2, stake=EXAMPLE_BET), Finish.TWENTY))
    said = {name: opening(phrase(rules, name)) for name in in_force(rules)}
    second = "stays hidden until you finish" if rules.terms.has_hole else "comes after you finish"
    second = "is face up too" if rules.variant.exposed else second
    tie = "A tie loses." if rules.variant.ties_lose else "A tie gives your bet back."
    limits = f"from {dollars(rules.min_bet * DOLLAR)} to {dollars(rules.max_bet * DOLLAR)}"
    taught = [
        Explanation(
            "",
            "Bet, then deal",
            f"Press chips or type an amount, {limits}. Undo takes a chip back.",
        ),
        Explanation(
            "Kh 9s",
            "Get closer to 21 than the dealer",
            f"Win, and you are paid what you bet. {tie}",
        ),
        Explanation(
            "Ad 6c",
            "Pictures are 10, an ace is 11 or 1",
            "This is a soft 17: the ace drops to 1 if 11 would be too many.",
        ),
        Explanation(
            "Js 6h Qd",
            "Hit or stand",
            "Hit for another card, stand to stop. Go over 21 and you bust: you lose at once.",
        ),
        Explanation(
            "7c 9d" if rules.variant.exposed else "7c -",
            said["dealer_hits_soft_17"],
            f"The dealer’s second card {second}. The dealer has no choice, and draws to 17.",
        ),
        Explanation(
            "As Jh",
            said["blackjack_pays"],
            f"An ace and a ten-value as your first two cards. A {dollars(EXAMPLE_BET)} bet wins {wins}.",
        ),
        Explanation("6d 5s", said.get("double_on", "Double"), "Double your bet and take exactly one more card."),
    ]
    if rules.max_hands > 1:
        aces = f"{said['hit_split_aces']}."
        taught.append(Explanation("8h 8c", said["max_hands"], f"Play a pair as two hands, with a bet on each. {aces}"))
    for name, wording in in_force(rules).items():
        if wording.example and getattr(rules, name) not in _OFF:
            lesson = Explanation(wording.example, said[name], wording.help)
            if wording.side_bet:
                text = f"{wording.help} Stake up to your main bet; only the best line pays."
                pays = {LINE_NAMES[line]: f"{odds} to 1" for line, odds in pay_table(rules, wording.side_bet).items()}
                lesson = lesson._replace(text=text, pays=pays)
            taught.append(lesson)
    return taught


def differences(rules: Rules) -> dict[str, list[Explanation]]:
    """Return what a game other than blackjack gives the player, and what it takes in return."""
    sides: dict[str, list[Explanation]] = {}
    for each in differences_from_blackjack(rules):
        heading = f"What {rules.variant.name} gives you" if each.given else "What it takes in return"
        pays = {name: bonus_odds(bonus) for bonus, name in BONUS_NAMES.items()} if each.lists_bonuses else {}
        sides.setdefault(heading, []).append(Explanation(each.example, opening(each.phrase), each.help, pays))
    return sides


def own_chart(rules: Rules, borrowed: float | None, own: float | None) -> str:
    """Return why a game needs its own chart, with the house's edge against each chart once both are known."""
    if borrowed is None or own is None:
        return f"Blackjack’s chart is a costly guide to {rules.variant.name}. The coach knows the right one."
    return (
        f"At this table, blackjack’s chart costs {per_hundred(borrowed)} in every $100. "
        f"The chart for {rules.variant.name}, which the coach knows, costs {per_hundred(own)}."
    )


def at_this_table(rules: Rules) -> str:
    """Return the rules worth listing. A move or a bet that the table does not have is nothing to learn."""
    absent = {name for name, wording in in_force(rules).items() if wording.example and getattr(rules, name) in _OFF}
    return opening(" · ".join(phrase(rules, name) for name in in_force(rules) if name not in absent))
