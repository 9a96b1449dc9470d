"""The counting settings, and a system's card values in pictures. Style: `count`."""

from itertools import groupby

from engine.analysis.counting.systems import SYSTEMS, System, signed
from engine.game.cards import RANKS, Card
from ui.console.settings import preference_choice, preference_switch
from ui.felt.deck import Deck
from ui.felt.hand import Fan
from ui.kit.elements import box, tagged
from ui.site.frame import Frame
from ui.words.counting import ROUNDINGS


def counting_settings(frame: Frame) -> None:
    names = {key: system.name for key, system in SYSTEMS.items()}
    preference_choice(frame, "system", "Counting system", names, "Learn Hi-Lo first.", "system")
    aces = preference_switch(frame, "ace_side_count", "Side count of aces", "For the bets.", "ace-side-count")
    aces.bind_visibility_from(frame, "preferences", lambda chosen: SYSTEMS[chosen.system].ace_weight > 0)
    example = "Down makes +1.5 into +1, and −1.5 into −2."
    preference_choice(frame, "rounding", "Round the true count", ROUNDINGS, example, "rounding")


def card_values(deck: Deck, system: System) -> None:
    """Show the ranks, in a fan for each tag."""
    tags = dict(zip(RANKS, (*system.tags, *system.tags[-1:] * 3), strict=True))
    ranks = sorted(RANKS[1:] + RANKS[0], key=lambda rank: -tags[rank])
    with box("tags", role="list", aria_label=f"{system.name} card values", data_testid="tags"):
        for tag, alike in groupby(ranks, tags.get):
            with box("tag", role="listitem"):
                Fan(deck).lay([Card(rank + "shcd"[index % 4]) for index, rank in enumerate(alike)])
                tagged("b", signed(tag or 0))
