"""What the course says: its chapters' names, the lines that go with each set hand, and why each rule holds."""

from typing import NamedTuple

from engine.analysis.strategy.thumbs import Thumb, Thumbs
from engine.game.actions import Action
from engine.game.games import GAMES
from engine.game.money import dollars
from engine.house.training.course.outline import START, Chapter
from engine.house.training.course.quiz import BET, Quiz
from ui.words.reasons import DOING
from ui.words.thumbs import clauses, hands, ruling, saying, upcards

_UNBREAKABLE = "\u00a0"
COPYING = "Hit on 16 or less, and stand on 17 or more."
TITLES = {
    "aim": "Your first hands",
    "dealer": "The dealer, and blackjack",
    "choices": "Double, split and insurance",
    "start": "Copy the dealer",
    "test": "The last test",
    "casino": "At a real casino",
} | {name: game.name for name, game in GAMES.items()}
OPENINGS = {
    "dealer": "You play first, and then the dealer does, by a fixed rule. Three hands will show you how.",
    "choices": "Besides hit and stand there are three more choices. Here is a hand for each.",
}


class HandLines(NamedTuple):
    """What is said before each move of a set hand, and after its result."""

    moves: tuple[str, ...]
    after: str


LINES = {
    "aim": (
        HandLines(
            ("Your king and queen count 10 each, so you have 20. That is plenty. Press Stand to keep it.",),
            "The dealer turns over the hidden card and has 18. You are closer to 21, so you win as much as you bet.",
        ),
        HandLines(
            (
                "You have only 8, and the dealer shows a 9. Press Hit to take another card.",
                "That makes 12, which is still weak. You may hit as often as you like.",
                "Now you have 20. Stand.",
            ),
            "Your 20 beats the dealer’s 19.",
        ),
        HandLines(
            ("15 will seldom beat a dealer who shows a 9, so a card is worth the risk. Hit.",),
            "Over 21 is a bust, and you lose at once. It was still the right move: even good play often loses.",
        ),
        HandLines(
            (
                "An ace counts 11 while it fits. This hand is a “soft” 15: no card can bust it. Hit.",
                "As 11 the ace would bust you, so now it counts 1. That is a “hard” 14. Hit again.",
                "19. Stand.",
            ),
            "Your 19 beats 17. Hit and stand are most of the game, and you know them both.",
        ),
    ),
    "dealer": (
        HandLines(
            ("The dealer has no choices, and must hit on 16 or less. A 6 is a weak start, so stand and watch.",),
            "The dealer had to hit 16, and bust. Any hand that you stood on then wins, even 13.",
        ),
        HandLines(
            ("On 17 or more the dealer must stand. Some tables hit a soft 17, and say so. Stand on your 18.",),
            "The dealer reached 18 and stopped. A tie is called a push, and your bet comes back.",
        ),
        HandLines(
            (), "An ace and a ten or picture, as your first two cards, is a blackjack. It pays 3 to 2: $15 on $10."
        ),
    ),
    "choices": (
        HandLines(
            ("11 against a weak 5 is a fine spot. Double doubles your bet, and you get exactly one more card.",),
            "One card made 20, and twice the bet won twice as much.",
        ),
        HandLines(
            (
                "Two 8s make a poor 16. A pair may be split into two hands, for a second bet. Split these.",
                "Each 8 gets a new card, and you play one hand at a time. The first has 18. Stand.",
                "The second has 18 too. Stand.",
            ),
            "The dealer bust, and each hand won its own bet.",
        ),
        HandLines(
            (
                "Under an ace you are offered insurance, a side bet that the dealer has blackjack. Say no.",
                "The dealer has peeked and has no blackjack, so you play on. Stand.",
            ),
            "Insurance pays 2 to 1, but wins less than one time in three. Never take it, or “even money”.",
        ),
    ),
    "spanish-21": (
        HandLines(
            ("Long hands earn bonuses here, so you hit more often. Hit.", "9. Hit.", "14, on four cards. Hit."),
            "A 21 always wins, and one of five cards pays 3 to 2.",
        ),
        HandLines(
            (
                "Double on 11, as you would at blackjack.",
                "A 3 leaves you on 14, with $20 at stake. Rescue gives the hand up and takes half of that back.",
            ),
            "You lost $10, where standing would most likely have lost $20.",
        ),
    ),
    "free-bet": (
        HandLines(
            ("On a hard 9, 10 or 11 the house puts up a token for your double. Always take it.",),
            "The token won like money: $20 won, for $10 at risk. Splits are free too, except of tens.",
        ),
        HandLines(
            ("Now for what that costs. Stand on 20.",),
            "At blackjack that is a bust and you win. Here a dealer’s 22 only gives your bet back.",
        ),
    ),
    "double-exposure": (
        HandLines(
            ("You can see that the dealer has 16, and must draw. Take no risk: stand on 13.",),
            "The dealer bust, as happens more often than not from 16.",
        ),
        HandLines(
            ("19 against 19. A tie loses here, so standing is hopeless. Hit, even on 19.",),
            "A lucky 2. Moves like that are why this game needs a chart of its own.",
        ),
    ),
}


def title(chapter: Chapter) -> str:
    """Return a chapter's title. A rule's can break only before "against", or within a list of pairs."""
    if not chapter.thumb:
        return TITLES[chapter.name]
    return " ".join(each if "," in each else each.replace(" ", _UNBREAKABLE) for each in clauses(chapter.thumb))


def short_title(chapter: Chapter) -> str:
    """Return a title that fits on a button, such as "Rule 3"."""
    return chapter.name.replace("-", " ").capitalize() if chapter.thumb else title(chapter)


def question(quiz: Quiz) -> str:
    """Return what the coach says of a hand before it is answered."""
    if thumb := quiz.chapter.thumb:
        return f"{saying(thumb)}. Does that fit this hand? If not, play as you did before."
    return COPYING if quiz.chapter == START else "What is your move?"


def answer(quiz: Quiz) -> str:
    """Return the rule for the hand in play, and what a wrong move on it has cost."""
    rule = COPYING if quiz.chapter == START else ruling(quiz.exercise.thumb)
    if quiz.slip and (cost := quiz.exercise.cost_of(quiz.slip)):
        return f"{rule} {DOING[quiz.slip].capitalize()} here gives away {dollars(round(cost * BET))}, on average."
    return rule


def why(thumb: Thumb, among: Thumbs) -> str:
    """Return the idea behind a rule, in a sentence or two. One that widens an earlier rule says what it adds."""
    if (news := among.news_in(thumb)) != thumb:
        return f"This widens a rule that you know. What is new is {hands(news)} against {upcards(news)}."
    match thumb.action, thumb.section:
        case Action.STAND, _:
            return (
                "One more card could bust you, and a dealer who shows a low card often busts. Let the dealer risk it."
            )
        case Action.HIT, _:
            return "Your ace can drop to 1, so a card cannot bust you. Hit, unless another rule says to double."
        case Action.DOUBLE, "soft":
            return "A soft hand has an ace that counts 11. One card cannot bust it, and the dealer is weak: bet more."
        case Action.DOUBLE, _:
            return "About three cards in ten count 10, so one more is likely to put you ahead. Bet more while it is."
        case Action.SPLIT, _:
            return "These do better as the start of two hands than together. Split only the pairs that a rule names."
    return "Surrender ends a hand at once, for half of your bet. These hands lose so often that it is cheaper."


def per_hundred(edge: float) -> str:
    """Return what the house keeps of every $100 bet.

    >>> per_hundred(0.056756), per_hundred(-0.021)
    ('$5.68', '−$2.10')
    """
    return f"{'−' if edge < 0 else ''}${abs(edge) * 100:.2f}"


def costs(edge: float) -> tuple[str, str]:
    """Return the verb and the amount of "Your play costs $5.68", which at a generous table may be "wins"."""
    return "costs" if edge >= 0 else "wins", per_hundred(abs(edge))
