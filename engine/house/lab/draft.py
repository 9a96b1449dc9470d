"""The lab's set-up as it was typed, sense or not.

A field that nobody has typed in shows a suggestion, which follows the rules and the system. What was typed never
changes by itself.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import cast

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.systems import OWN, SYSTEMS, System, own_system, signed
from engine.analysis.simulator.plan import MAX_STEPS, Plan, usual_counts
from engine.analysis.strategy.chart import Section, Square, label
from engine.analysis.strategy.examples import hands_on
from engine.game.actions import Action, allowed
from engine.game.cards import ACE, TEN
from engine.game.money import DOLLAR, dollars
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.game.typed import whole_number
from engine.house.counting.bankroll import usual_bankroll
from engine.house.lab.numbers import parse_tag

# The fields' names and these values are part of the stored format.
FLAT = ""  # a system, besides `OWN` and the keys of `SYSTEMS`
ALL, FAMOUS, CHOSEN = "all", "famous", "chosen"  # deviations, besides a number of the most valuable
FOR_RISK, FOR_GROWTH = "risk", "growth"  # ways to size the best ramp
ON, OFF = "on", "off"
BEST = 18

STEPS = range(1, MAX_STEPS + 1)
TAG_FIELDS = tuple(f"tag-{label(card)}" for card in range(ACE, TEN + 1))
COUNT_FIELDS = tuple(f"count-{step}" for step in STEPS)
BET_FIELDS = tuple(f"bet-{step}" for step in (0, *STEPS))
_SPOT_FIELDS = tuple(f"spots-{step}" for step in (0, *STEPS))
_RAMP_FIELDS = (*COUNT_FIELDS, *BET_FIELDS, *_SPOT_FIELDS)
_COUNTS_FOR = "counts-for"  # the system for which the ramp's counts were typed
CHIPS = (1, 5, 25, 100, 500, 1000)  # dollars

_USUAL = {
    "others": "1",
    "pace": "100",
    "system": "hi-lo",
    "rounding": "floor",
    "deck-estimate": "exact",
    "ace-side-count": OFF,  # until a system is chosen: see `typing`
    "deviations": str(BEST),
    "spread": "1 to 12",
    "sizing": FOR_RISK,
    "risk": "5%",
    "trip-hours": "20",
    "rounds": str(10**8),
    **dict(zip(TAG_FIELDS, map(signed, SYSTEMS["hi-lo"].tags), strict=True)),
    **dict.fromkeys(_SPOT_FIELDS, "1"),
}
_USUAL_BETS = (1, 2, 4, 6, 8, 12)  # minimum bets


@dataclass(frozen=True)
class Draft:
    """`draft["bankroll"]` is the text of a field. `reading.py` turns a draft into a plan."""

    rules: Rules
    typed: Mapping[str, str] = field(default_factory=dict)

    def __getitem__(self, name: str) -> str:
        if name in self.typed:
            return self.typed[name]
        return _USUAL[name] if name in _USUAL else self._suggested.get(name, "")

    def typing(self, name: str, text: str) -> "Draft":
        """Return the draft with one field changed. A ramp's counts belong together, as do its bets, so all are kept."""
        group = next((group for group in (COUNT_FIELDS, BET_FIELDS) if name in group), ())
        note = {_COUNTS_FOR: self["system"]} if name in COUNT_FIELDS else {}
        if name == "system" and text != self["system"] and "ace-side-count" not in self.typed:
            note = {"ace-side-count": ON}  # so a plan that was saved without one keeps its meaning
        return self._with({each: self[each] for each in group} | note | {name: text})

    def with_rules(self, rules: Rules) -> "Draft":
        """Return the draft at another table. The bankroll on the form stays, typed or not."""
        return replace(self._with({"bankroll": self["bankroll"]}), rules=rules)

    def with_usual_counts(self) -> "Draft":
        """Return the draft with the system's usual count for each step, and no leaving if that would be at once."""
        usual = self._without((*COUNT_FIELDS, _COUNTS_FOR))
        return usual._without(("leave",)) if self.leaves_at_once else usual

    def with_least_bets(self) -> "Draft":
        """Return the draft with the least bets that keep its spots at each count, whatever its bets were."""
        bet, spots = self.rules.min_bet, int(self["spots-0"])
        texts = dict.fromkeys(BET_FIELDS, "") | {"bet-0": str(bet)}
        for step in STEPS:
            if self[f"bet-{step}"].strip() and (now := int(self[f"spots-{step}"])) != spots:
                bet, spots = max(self.rules.min_bet, -(-bet * spots // now)), now
                texts[f"bet-{step}"] = str(bet)
        return self._with({name: self[name] for name in COUNT_FIELDS} | texts)

    def with_ramp(self, plan: Plan) -> "Draft":
        """Return the draft with this plan's bets, counts and spots."""
        texts = dict.fromkeys((*COUNT_FIELDS, *BET_FIELDS), "") | dict.fromkeys(_SPOT_FIELDS, str(plan.steps[-1].spots))
        for number, step in enumerate(plan.steps):
            texts |= {f"bet-{number}": dollars(step.bet), f"spots-{number}": str(step.spots)}
            if number:
                texts[f"count-{number}"] = signed(step.at)
        return self._with(texts | {_COUNTS_FOR: self["system"]})

    def with_ramp_of(self, other: "Draft") -> "Draft":
        """Return the draft with another's bets, counts and spots, whether they were typed or suggested."""
        typed = {name: text for name, text in other.typed.items() if name in (*_RAMP_FIELDS, _COUNTS_FOR)}
        return self._without((*_RAMP_FIELDS, _COUNTS_FOR))._with(typed)

    @property
    def ramp_texts(self) -> tuple[str, ...]:
        return tuple(self[name] for name in _RAMP_FIELDS)

    @property
    def last_step(self) -> int:
        """Return the number of the last step that has anything in it."""
        return max((n for n in STEPS if (self[f"bet-{n}"] + self[f"count-{n}"]).strip()), default=0)

    def system(self) -> System | None:
        """Return the counting system, or None for flat bets. The player's own tags may raise `Refused`."""
        if not self.rules.countable:
            return None
        if self["system"] != OWN:
            return SYSTEMS.get(self["system"])
        tags = []
        for name in TAG_FIELDS:
            try:
                tags.append(parse_tag(self[name]))
            except Refused as refusal:
                raise Refused(f"Tag of {name.removeprefix('tag-')}: {refusal}") from None
        return own_system(tuple(tags))

    @property
    def counts(self) -> bool:
        """Return whether the set-up has a count. In another game the system that was chosen waits, unused."""
        return self.rules.countable and self["system"] != FLAT

    @cached_property
    def scale(self) -> System:
        """Return the system whose counts the form is in. Hi-Lo stands in for flat bets and for half-typed tags."""
        with suppress(Refused):
            return self.system() or SYSTEMS["hi-lo"]
        return SYSTEMS["hi-lo"]

    @property
    def has_foreign_counts(self) -> bool:
        """Return whether the ramp's counts were typed for another system, in which they meant something else."""
        return self.typed.get(_COUNTS_FOR, self["system"]) != self["system"]

    @property
    def leaves_at_once(self) -> bool:
        """Return whether a fresh shoe is below the count to leave at, as it may be after a change of system."""
        leave = whole_number(self["leave"])
        fresh = self.scale.initial_count(self.rules.decks)
        return leave is not None and fresh < leave

    def index_field(self, deviation: Deviation) -> str:
        """Return the name of the field for a deviation's index. Each system has its own, empty until it is edited."""
        return self._index_prefix + _key(deviation)

    @property
    def index_choices(self) -> str:
        """Return a text that two drafts share if they choose the same deviations and type the same indices."""
        typed = [f"{name}={text}" for name, text in self.typed.items() if name.startswith(self._index_prefix) and text]
        chosen = self[self._chosen_field].split() if self["deviations"] == CHOSEN else []
        return " ".join((self["deviations"], *chosen, *sorted(typed)))

    def known(self, solved: Sequence[Deviation]) -> list[Deviation]:
        """Return the solver's deviations, and then any others that the player added and these rules allow."""
        derived = set(map(_key, solved))
        added = map(_added_deviation, self[self._added_field].split())
        return [*solved, *(each for each in added if _key(each) not in derived and _is_allowed(self.rules, each))]

    def adding(self, deviation: Deviation) -> "Draft":
        """Return the draft with a deviation to choose from that the solver did not derive."""
        added = f"{self[self._added_field]} {_key(deviation)}/{deviation.index}".strip()
        return self._with({self._added_field: added, self.index_field(deviation): signed(deviation.index)})

    def in_use(self, solved: Sequence[Deviation]) -> list[Deviation]:
        """Return the known deviations that the player uses, without any indices that were typed over theirs."""
        choice, chosen = self["deviations"], self.typed.get(self._chosen_field)
        if choice == FAMOUS:
            return [each for each in solved if each.famous]
        if choice != CHOSEN:
            return list(solved if choice == ALL else solved[: int(choice)])
        if chosen is None:
            return list(solved[:BEST])
        keys = set(chosen.split())
        return [each for each in self.known(solved) if _key(each) in keys]

    def choosing(self, solved: Sequence[Deviation], deviation: Deviation, *, used: bool) -> "Draft":
        """Return the draft with one deviation added to those in use, or taken from them."""
        keys = {_key(each) for each in self.in_use(solved)}
        if self["deviations"] == CHOSEN:  # those that other rules call for stay chosen
            keys.update(self[self._chosen_field].split())
        keys = keys | {_key(deviation)} if used else keys - {_key(deviation)}
        return self._with({"deviations": CHOSEN, self._chosen_field: " ".join(sorted(keys))})

    @property
    def _chosen_field(self) -> str:
        return f"chosen {self['system']}"

    @property
    def _added_field(self) -> str:
        return f"added {self['system']}"

    @property
    def _index_prefix(self) -> str:
        return f"index {self['system']} "

    def _with(self, texts: Mapping[str, str]) -> "Draft":
        return replace(self, typed={**self.typed, **texts})

    def _without(self, names: Collection[str]) -> "Draft":
        return replace(self, typed={name: text for name, text in self.typed.items() if name not in names})

    @cached_property
    def _suggested(self) -> dict[str, str]:
        least, most = self.rules.min_bet, self.rules.max_bet
        bets = (dollars(min(units * least, most) * DOLLAR) for units in _USUAL_BETS)
        steps = max([len(_USUAL_BETS) - 1, *(step for step in STEPS if self.typed.get(f"bet-{step}", "").strip())])
        return {
            **dict(zip(BET_FIELDS, bets, strict=False)),
            **dict(zip(COUNT_FIELDS, map(signed, usual_counts(self.scale, self.rules.decks, steps)), strict=False)),
            "bankroll": dollars(usual_bankroll(self.rules)),
            "chip": str(max(chip for chip in CHIPS if least % chip == 0)),
        }


def _key(deviation: Deviation) -> str:
    """Return the stored key of a deviation under any rules: its square, and the two plays that it chooses between."""
    hand = "-".join(map(str, deviation.square)) if deviation.square else "insurance"
    return f"{hand}/{deviation.above}/{deviation.below}"


def _added_deviation(stored: str) -> Deviation:
    """Return the deviation that is stored as its key and its index."""
    hand, above, below, index = stored.split("/")
    section, *numbers = hand.split("-")
    place = Square(cast(Section, section), *map(int, numbers)) if numbers else None
    return Deviation(place, int(index), Action(above), Action(below))


def _is_allowed(rules: Rules, deviation: Deviation) -> bool:
    if deviation.square is None:
        return rules.insurance
    hands = hands_on(rules, deviation.square)
    return bool(hands) and {deviation.above, deviation.below} <= allowed(rules, hands[0])
