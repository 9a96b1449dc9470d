"""The sheets that lie over the felt on a rung of the ladder: its lesson, and the outcome of a run."""

from nicegui import ui

from engine.analysis.counting.ladder import RUNGS, Rung, Syllabus, rung_after
from engine.analysis.counting.systems import DECK_SIZE, signed, true_count
from engine.house.training.rung import PACES, RungDrill, RungResult
from engine.house.training.scores import Score
from ui.console.counting import card_values
from ui.felt.deck import Deck
from ui.kit.elements import box, link, paragraph, tagged
from ui.words import ladder as words
from ui.words.counting import side_count
from ui.words.instructions import subject, what_to_do

_LESSONS = {
    "values": "Low cards help the dealer, so the count rises as they leave the shoe. Give each card its {name} value, "
    "as fast as you can.",
    "running": "Add up every card as it is turned, the hole card too. This {decks}-deck shoe starts at {start}, and "
    "the count carries on from round to round. Choose a speed: {paces} cards a minute.",
    "tray": "A count means more when few cards are left. Judge the decks in the discard tray against the single deck "
    "beside it, and take them from {decks}.",
    "true-count": "The true count is the running count divided by the decks that are left, rounded {rounded}. With 2 "
    "decks left, +7 makes {example}.",
    "deviations": "These {name} plays {which}. They go by the {count}.",
}


def score_in_words(score: Score, rung: Rung) -> str:
    """Write a score with its pace or, where the player set the pace, its time.

    >>> score_in_words(Score(25, 0, 61.24), RUNGS["values"]), score_in_words(Score(6, 120, 50), RUNGS["running"])
    ('25 of 26 in 61.2 s', '6 of 6 at 120 cards a minute')
    """
    speed = f"at {score.pace} cards a minute" if score.pace else f"in {score.seconds:.1f} s"
    return f"{score.correct} of {rung.questions} {speed}"


def lesson(key: str, deck: Deck, syllabus: Syllabus) -> None:
    """Add what a player must know before trying a rung."""
    paragraph(_LESSONS[key].format(**_facts(syllabus)))
    if key in ("values", "running"):
        card_values(deck, syllabus.system)
    if syllabus.ace_side_count and key in ("running", "true-count"):
        paragraph(side_count(syllabus.system))
    if syllabus.taught:
        with box("indices", tag="ul", data_testid="indices"):
            for instruction in dict.fromkeys(map(syllabus.instruction, syllabus.taught)):
                with box(tag="li"):
                    tagged("span", subject(instruction))
                    tagged("b", what_to_do(instruction))


def outcome(drill: RungDrill, result: RungResult) -> None:
    """Add the score of a finished run, the ways on from it, and what was missed."""
    ui.label(score_in_words(result.score, drill.rung)).classes("figure").props("data-testid=result")
    note = "A new best." if result.new_best else result.problem
    paragraph(f"The pass mark is {drill.rung.pass_mark}. {note}")
    with ui.row():
        if result.passed and (above := rung_after(drill.key, drill.syllabus.system)):
            link(f"Next: {RUNGS[above].name}", f"/train/{above}", "button", data_testid="next-rung")
        link("Read the lesson", f"/train/{drill.key}", "button quiet")
    if drill.misses and not drill.rung.paced:
        with box("misses", tag="ul", aria_label="What you missed"):
            for why in dict.fromkeys(map(words.why, drill.misses)):
                tagged("li", why)


def _facts(syllabus: Syllabus) -> dict[str, object]:
    system, rounding = syllabus.system, syllabus.rounding
    up, down = (signed(true_count(running, 2 * DECK_SIZE, rounding)) for running in (7, -7))
    return {
        "name": system.name,
        "count": words.count_name(system),
        "which": "are from your plan" if syllabus.planned else "gain the most at your table",
        "decks": syllabus.rules.decks,
        "paces": " or ".join(", ".join(map(str, PACES.values())).rsplit(", ", 1)),
        "start": signed(system.initial_count(syllabus.rules.decks)),
        "rounded": words.ROUNDED[rounding],
        "example": f"{up} and −7 makes {down}",
    }
