"""The player's settings, and the sound button."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from engine.analysis.coach.advice import Standard
from engine.house.store.players import CoachMode, Speed
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.elements import bind_attribute
from ui.kit.forms import SelectField, SwitchField
from ui.site.frame import Frame

SPEEDS: dict[Speed, str] = {"relaxed": "Relaxed", "normal": "Normal", "fast": "Fast", "instant": "Instant"}
COACH_MODES: dict[CoachMode, str] = {"off": "Off", "mistakes": "After a mistake", "values": "Before I choose"}
STANDARDS: dict[Standard, str] = {"basic": "Basic strategy", "perfect": "Perfect play"}


def preference_choice(
    frame: Frame, name: str, label: str, options: Mapping[Any, str], help_: str, testid: str
) -> SelectField:
    """Add a choice that is bound to one of the player's preferences."""
    read = attrgetter(name)
    choice = SelectField(
        label, options, read(frame.preferences), lambda value: frame.prefer(**{name: value}), help_, data_testid=testid
    )
    return choice.bind_value_from(frame, "preferences", read)


def preference_switch(frame: Frame, name: str, label: str, help_: str, testid: str) -> SwitchField:
    """Add a switch that is bound to one of the player's preferences."""
    read = attrgetter(name)
    switch = SwitchField(
        label, read(frame.preferences), lambda on: frame.prefer(**{name: on}), help_, data_testid=testid
    )
    return switch.bind_value_from(frame, "preferences", read)


def sound_button(frame: Frame) -> None:
    toggle = button(
        "",
        lambda: frame.prefer(sound=not frame.preferences.sound),
        "icon sound",
        "M",
        aria_label="Sound",
        title="Sound (M)",
    )
    bind_attribute(toggle, "aria_pressed", frame, "preferences", lambda chosen: chosen.sound)


def table_settings(frame: Frame) -> None:
    preference_choice(frame, "speed", "Speed", SPEEDS, "A press skips ahead.", "speed")
    preference_switch(frame, "sound", "Sound", "Cards and chips.", "sound")


def open_settings(frame: Frame) -> Dialog:
    dialog = Dialog("Settings")
    with dialog.body:
        preference_choice(frame, "coach", "Coach", COACH_MODES, "When to show what each move is worth.", "coach-mode")
        graded = "The chart, or the best move for the cards left in this shoe."
        preference_choice(frame, "standard", "Graded against", STANDARDS, graded, "standard")
        table_settings(frame)
    with dialog.foot:
        button("Done", dialog.close, "primary")
    return dialog
