"""The daily hands in a player's words: the invitation, each verdict, the result, and the text to share."""

from datetime import date

from engine.game.actions import Action
from engine.game.money import dollars
from engine.house.training.daily import DailyAnswer, DailyRecord, DailyScore, DailyTry
from engine.house.training.daily_hands import BET, HANDS, RULES, STAGE_LENGTH, Puzzle
from ui.words import reasons, rulebook
from ui.words.numbers import counted

TITLE = "Daily hands"
PITCH = "Twenty hands, the same for everyone today. One choice on each, from plain to close."
TERMS = (
    f"Each is for {dollars(BET)}. You score what your choices give away, so luck has no part. Your first try counts."
)
OPENING = f"Which choice is worth most? Each hand is the first of a fresh shoe: {rulebook.decks(RULES)}, Classic rules."
STAGE_NAMES = ("Plain", "Steady", "Tricky", "Close")
_RANKS = ((0, "Perfect"), (5_00, "Razor sharp"), (20_00, "Sharp"), (60_00, "Solid"))  # each up to this cost


def long_date(day: date) -> str:
    """Return a date with its weekday.

    >>> long_date(date(2027, 3, 1))
    'Monday 1 March'
    """
    return f"{day:%A} {day.day} {day:%B}"


def in_turn(number: int) -> str:
    """Name a hand by its number and its stage.

    >>> in_turn(5), in_turn(20)
    ('Hand 5 · Plain', 'Last hand · Close')
    """
    return f"{'Last hand' if number == HANDS else f'Hand {number}'} · {STAGE_NAMES[(number - 1) // STAGE_LENGTH]}"


def so_far(tried: DailyTry) -> str:
    if not tried.answers:
        return ""
    return f"{dollars(tried.score.cost) if tried.misses else 'Nothing'} given away"


def call(puzzle: Puzzle, action: Action) -> str:
    """Return the few words on the felt just after a choice."""
    grade = puzzle.advice.grade(action, "perfect")
    if grade.better:
        return f"✗ {reasons.DOING[grade.better].capitalize()} was better, by {dollars(grade.cost)}"
    return f"✓ {reasons.DOING[action].capitalize()} is right"


def looking_back(answer: DailyAnswer) -> str:
    return f"{'✗' if answer.cost else '✓'} Hand {answer.number} was {'wrong' if answer.cost else 'right'}"


def you_had(puzzle: Puzzle) -> str:
    return f"You had {reasons.hand_name(puzzle.advice.position).replace('Soft', 'soft')}."


def verdict(puzzle: Puzzle, action: Action) -> str:
    """Return why a choice was right, or what it cost and why."""
    _, advice, odds = puzzle
    return reasons.verdict(advice, odds, advice.grade(action, "perfect")) or reasons.hint(advice, odds, "perfect")


def rank(score: DailyScore) -> str:
    return next((name for most, name in _RANKS if score.cost <= most), "Room to grow")


def score_line(score: DailyScore) -> str:
    """Return a day's score in a line.

    >>> score_line(DailyScore(3_42, 18)), score_line(DailyScore(0, 20))
    ('18 of 20 right, $3.42 given away', '20 of 20 right, nothing given away')
    """
    return f"{score.right} of {HANDS} right, {dollars(score.cost) if score.cost else 'nothing'} given away"


def beside_best(tried: DailyTry, record: DailyRecord) -> str:
    """Compare a finished try with the best of the days before it, if there was one."""
    best, cost = record.best_before(tried.day), tried.score.cost
    if best is None:
        return ""
    if cost < best:
        return f"A new best, by {dollars(best - cost)}."
    return "That equals your best." if cost == best else f"Your best is {dollars(best) if best else 'a perfect day'}."


def streak(record: DailyRecord) -> str:
    """Say where a player's run of days stands, and what today can do for it."""
    days, longest = record.streak, record.longest_streak
    if record.today not in record.scores:
        return f"Play today to make it {days + 1} days in a row" if days else "Finish today to start a streak"
    return f"{days}-day streak" + (f" · your longest is {longest}" if longest > days else "")


def at_a_glance(record: DailyRecord, answered: int) -> str:
    """Say in a few words what the daily hands are or, to someone who plays them, how today stands."""
    if score := record.scores.get(record.today):
        return f"✓ {score.right} of {HANDS} right today"
    if answered:
        return f"{answered} of {HANDS} played: carry on"
    return f"Keep your {record.streak}-day streak" if record.streak else "Twenty a day, the same for everyone"


def next_hands(minutes: int) -> str:
    """Say when tomorrow's hands come.

    >>> next_hands(440), next_hands(1)
    ('New hands in 7 h 20 min', 'New hands in 1 min')
    """
    hours, minutes = divmod(minutes, 60)
    return f"New hands in {f'{hours} h ' if hours else ''}{minutes} min"


def misses(tried: DailyTry) -> str:
    return (
        "The one that you missed" if len(tried.misses) == 1 else f"The {counted(len(tried.misses), 'hand')} you missed"
    )


def to_share(tried: DailyTry, record: DailyRecord) -> str:
    """Return a result as lines of text that give no hand away."""
    marks = ["❌" if answer.cost else "🟩" for answer in tried.answers]
    lines = [f"Upcard daily hands, {tried.day.day} {tried.day:%b %Y}", score_line(tried.score)]
    lines += ["".join(marks[start : start + STAGE_LENGTH]) for start in range(0, HANDS, STAGE_LENGTH)]
    if tried.day == record.today and record.streak > 1:
        lines.append(f"🔥 {record.streak} days in a row")
    return "\n".join(lines)
