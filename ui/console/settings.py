"""The player's settings, and the sound button."""

from engine.analysis.coach.advice import Standard
from engine.house.store.players import CoachMode, Speed
from ui.felt.frame import Frame
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.forms import Choice, Switch

SPEEDS: dict[Speed, str] = {"relaxed": "Relaxed", "normal": "Normal", "fast": "Fast", "instant": "Instant"}
COACH_MODES: dict[CoachMode, str] = {"off": "Off", "mistakes": "After a mistake", "values": "Before I choose"}
STANDARDS: dict[Standard, str] = {"basic": "Basic strategy", "perfect": "Perfect play"}


def sound_button(frame: Frame) -> None:
    toggle = button("", lambda: frame.prefer(sound=not frame.preferences.sound), "icon sound", "M", aria_label="Sound")

    def draw() -> None:
        toggle.set(aria_pressed=str(frame.preferences.sound).lower(), title="Sound (M)")

    frame.on_preferences.append(draw)
    draw()


def table_settings(frame: Frame) -> None:
    chosen = frame.preferences
    Choice(
        "Speed",
        SPEEDS,
        chosen.speed,
        lambda speed: frame.prefer(speed=speed),
        "A press skips ahead.",
        data_testid="speed",
    )
    Switch("Sound", chosen.sound, lambda sound: frame.prefer(sound=sound), "Cards and chips.", data_testid="sound")


def open_settings(frame: Frame) -> Dialog:
    chosen = frame.preferences
    dialog = Dialog("Settings")
    with dialog.body:
        Choice(
            "Coach",
            COACH_MODES,
            chosen.coach,
            lambda coach: frame.prefer(coach=coach),
            "When to show what each move is worth.",
            data_testid="coach-mode",
        )
        Choice(
            "Graded against",
            STANDARDS,
            chosen.standard,
            lambda standard: frame.prefer(standard=standard),
            "The chart, or the best move for the cards left in this shoe.",
            data_testid="standard",
        )
        table_settings(frame)
    with dialog.foot:
        button("Done", dialog.close, "primary")
    return dialog
