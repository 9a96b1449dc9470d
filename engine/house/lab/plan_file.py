"""The lab's set-up as a small text file, and back. docs/options.md describes it, and it is a stored format."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.method import DeckEstimate
from engine.analysis.counting.systems import OWN, Rounding, check_countable, signed, system_named
from engine.analysis.simulator.plan import MAX_STEPS, RampStep, check_count
from engine.analysis.strategy.chart import Chart
from engine.game.money import DOLLAR, dollars, parse_dollars
from engine.game.refusal import Refused, quoted
from engine.game.rules import Rules
from engine.house.lab import draft as d
from engine.house.lab.draft import Draft
from engine.house.lab.numbers import parse_percent, parse_rounds, parse_tag, parse_whole
from engine.house.lab.reading import LabSetup, read_counting, read_setup
from engine.house.lab.saved_plans import name_of
from engine.house.lab.typed_indices import deviation_named, full_name
from engine.house.play.rules_file import RULE_NAMES, make_rules
from engine.house.play.typed_file import blaming, by_name, proper_name, words_of

MAX_VALUE = 200  # characters
_FLAT, _LISTED = "flat", "listed"
_SWITCH = dict.fromkeys(("true", "yes", "on"), d.ON) | dict.fromkeys(("false", "no", "off"), d.OFF)
_DEVIATIONS = {d.ALL: d.ALL, d.FAMOUS: d.FAMOUS} | dict.fromkeys((_LISTED, "none", "off"), "0")
_TAGS = {name.removeprefix("tag-"): name for name in d.TAG_FIELDS}


def _choice(choices: Mapping[str, str], text: str) -> str:
    if (chosen := "-".join(words_of(text))) not in choices:
        raise Refused(f"it must be one of {', '.join(choices)}, not {quoted(text)}.")
    return choices[chosen]


def _one_of(*choices: object) -> Callable[[str], str]:
    return partial(_choice, {str(choice): str(choice) for choice in choices})


def _whole(text: str) -> str:
    return str(parse_whole(text))


def _count(text: str) -> str:
    check_count(count := parse_whole(text))
    return signed(count)


def _money(text: str) -> str:
    return dollars(parse_dollars(text))


def _risk(text: str) -> str:
    if parse_percent(text) < 0.01 and "%" not in text:
        raise Refused(f"{quoted(text)} could be a share or a percentage. Write it with its sign, as in 5%.")
    return f"{100 * parse_percent(text):g}%"


def _deviations(text: str) -> str:
    if re.fullmatch(r"\d{1,3}(\.0*)?", text):
        return _whole(text)
    with blaming("unless it is a number"):
        return _choice(_DEVIATIONS, text)


# Each setting that is one field of the draft: that field, and how to tidy the text for it.
_FIELDS: Mapping[str, tuple[str, Callable[[str], str]]] = {
    "name": ("name", str),
    "ace_side_count": ("ace-side-count", partial(_choice, _SWITCH)),
    "rounding": ("rounding", _one_of(*Rounding)),
    "deck_estimate": ("deck-estimate", _one_of(*DeckEstimate)),
    "deviations": ("deviations", _deviations),
    "sit_out_below": ("sit-out", _count),
    "leave_below": ("leave", _count),
    "others": ("others", _whole),
    "pace": ("pace", _whole),
    "bankroll": ("bankroll", _money),
    "risk": ("risk", _risk),
    "trip_hours": ("trip-hours", _whole),
    "trip_money": ("trip-money", _money),
    "rounds": ("rounds", lambda text: str(parse_rounds(text))),
    "spread": ("spread", str),
    "chip": ("chip", lambda text: _one_of(*d.CHIPS)(str(parse_dollars(text) // DOLLAR))),
    "sizing": ("sizing", _one_of(d.FOR_RISK, d.FOR_GROWTH)),
}
_TABLES = ("tags", "ramp", "indices", "rules")
_SETTINGS = ("system", "bet", *_FIELDS, *_TABLES, *RULE_NAMES)
_NEED_A_COUNT = ("ramp", "indices", "sit_out_below", "leave_below")


class PlanFile(NamedTuple):
    """A file as read so far. Its indices wait for the solver, which says what deviations there are."""

    draft: Draft
    indices: Mapping[str, int]  # by the words that name each

    def with_indices(self, chart: Chart, solved: Sequence[Deviation]) -> Draft:
        """Return the whole draft, or raise `Refused` if it makes no sense. A deviation that is listed is in use."""
        draft, listed = self.draft, dict[Deviation, int]()
        for words, index in self.indices.items():
            with blaming(f"indices: “{words[:60]}”"):
                deviation = deviation_named(words, index, draft.rules, chart, draft.known(solved))
                if deviation in listed:
                    raise Refused(f"{full_name(deviation)} is given twice.")
            listed[deviation] = index
            if deviation not in solved:
                draft = draft.adding(deviation)
            elif index != deviation.index:
                draft = draft.typing(draft.index_field(deviation), signed(index))
        on_the_form = draft["deviations"] in ("0", str(d.BEST), d.ALL, d.FAMOUS)
        used = draft.in_use(solved)
        for deviation in (*used, *listed):
            if deviation not in used or not on_the_form:
                draft = draft.choosing(solved, deviation, used=True)
        read_setup(draft, solved)
        return draft

    def solve(self) -> LabSetup:
        """Return the set-up, after waiting for the solver to derive its deviations."""
        from engine.analysis.counting.indices import deviations
        from engine.analysis.strategy.basic import basic_strategy

        rules, system, rounding = read_counting(self.draft)
        solved = deviations(rules, system, rounding) if system else ()
        return read_setup(self.with_indices(basic_strategy(rules), solved), solved)


def read_settings(written: Mapping[str, Any], rules: Rules | None = None) -> PlanFile:
    """Read a file's settings, with any `rules` in place of its own. What it leaves out is as in a new plan."""
    settings = _gathered(written)
    if "system" not in settings:
        raise Refused('A plan names its system, as in system = "hi-lo" or system = "flat".')
    with blaming("rules"):
        draft = Draft(rules or _rules(settings))
    draft = _with_system(draft, settings)
    for name, (field, tidy) in _FIELDS.items():
        with blaming(name):
            if text := _text(settings.get(name)):
                draft = draft.typing(field, tidy(text))
    system = draft.system()
    if "ace_side_count" in settings and draft["ace-side-count"] == d.ON and not (system and system.ace_weight):
        raise Refused("A side count of aces needs a system that counts tens and gives aces no value.")
    if not system and (needy := [name for name in _NEED_A_COUNT if settings.get(name) not in (None, "", {})]):
        raise Refused(f"{needy[0]} needs a counting system.")
    draft, indices = _with_bets(draft, settings), {}
    with blaming("indices"):
        for words, index in _table(settings.get("indices", {})).items():
            with blaming(quoted(words)):
                indices[_text(words)] = parse_whole(_count(_text(index)))
    read_setup(draft, ())
    return PlanFile(draft, indices)


def write_plan_file(draft: Draft, solved: Sequence[Deviation]) -> str:
    """Return the text of a plan file. A draft that makes no sense raises `Refused`."""
    setup = read_setup(draft, solved)
    plan, system, chosen = setup.plan, setup.plan.system, draft["deviations"] == d.CHOSEN
    settings: dict[str, object] = {"name": name_of(draft) or None, "system": system.key if system else _FLAT}
    if system:
        settings["ace_side_count"] = plan.ace_side_count if system.ace_weight else None
        if system.balanced:
            settings |= {"rounding": plan.rounding, "deck_estimate": plan.deck_estimate}
        choice = _LISTED if chosen else draft["deviations"]
        settings["deviations"] = int(choice) if choice.isdigit() else choice
        settings |= {"sit_out_below": plan.sit_out_below, "leave_below": plan.leave_below}
    settings |= {"bet": _stake(plan.steps[0]), "others": plan.others, "pace": plan.pace}
    settings |= {"bankroll": plan.bankroll // DOLLAR, "risk": f"{100 * setup.risk:g}%", "trip_hours": setup.trip_hours}
    settings["trip_money"] = setup.trip_money // DOLLAR if draft["trip-money"].strip() else None
    settings["rounds"] = int(draft["rounds"])
    tables: dict[str, Mapping[str, object]] = {}
    if system:
        settings |= {"spread": draft["spread"], "chip": int(draft["chip"]), "sizing": draft["sizing"]}
        if system.key == OWN:
            tables["tags"] = dict(zip(_TAGS, system.tags, strict=True))
        tables["ramp"] = {f"{step.at:+}": _stake(step) for step in plan.ramp}
        if own := [each for each in plan.deviations if chosen or each not in solved]:
            tables["indices"] = {full_name(each): each.index for each in own}
    tables["rules"] = asdict(plan.rules)
    lines = ["# An Upcard plan. Load it in the lab, or run: upcard simulate --plan FILE", *_lines(settings)]
    for name, table in tables.items():
        lines += ["", f"[{name}]", *_lines(table)]
    return "\n".join(lines) + "\n"


def _gathered(written: Mapping[str, Any]) -> dict[str, Any]:
    """Return the settings by name, with those that were typed below a table's heading, as at the end of a file."""
    settings = by_name(written, _SETTINGS, "plan setting")
    for title in _TABLES:
        if isinstance(table := settings.get(title), Mapping):
            settings[title] = {}
            for key, value in _table(table).items():
                name = proper_name(key)
                if name not in _SETTINGS or (title, name) == ("indices", "insurance"):
                    settings[title][key] = value
                elif name in settings:
                    raise Refused(f"{name} is given twice.")
                else:
                    settings[name] = value
    return settings


def _rules(settings: Mapping[str, Any]) -> Rules:
    """Return the rules that `rules` names, or else Classic, but for each rule that is among the settings."""
    given, changes = settings.get("rules", {}), {name: settings[name] for name in RULE_NAMES if name in settings}
    if not isinstance(given, str | Rules):
        return make_rules(_table(given) | changes)
    if "preset" in changes:
        raise Refused("a preset is named as well. Give one or the other.")
    return make_rules(changes, given) if isinstance(given, Rules) else make_rules({"preset": given, **changes})


def _with_system(draft: Draft, settings: Mapping[str, Any]) -> Draft:
    with blaming("system"):
        text = _text(settings["system"])
        key = {_FLAT: d.FLAT, "none": d.FLAT, OWN: OWN}.get(text.lower())
        key = system_named(text, OWN, _FLAT).key if key is None else key
        if key != d.FLAT:
            check_countable(draft.rules)
    if ("tags" in settings) != (key == OWN):
        raise Refused(f'system = "{OWN}" and [tags] go together.')
    draft = draft.typing("system", key)
    if key == OWN:
        with blaming("tags"):
            tags = by_name(_table(settings["tags"]), [card.lower() for card in _TAGS], "card")
            for card, field in _TAGS.items():
                with blaming(card):
                    draft = draft.typing(field, signed(parse_tag(_text(tags.get(card.lower())))))
    return draft


def _with_bets(draft: Draft, settings: Mapping[str, Any]) -> Draft:
    steps = {}
    if "bet" in settings:
        with blaming("bet"):
            steps[0] = _step(0, settings["bet"])
    if "ramp" in settings:
        with blaming("ramp"):
            ramp = [_step(parse_whole(_count(at)), stake) for at, stake in _table(settings["ramp"]).items()]
        if len(ramp) > MAX_STEPS:
            raise Refused(f"A ramp has at most {MAX_STEPS} steps.")
        steps |= enumerate(sorted(ramp), 1)
        for number in d.STEPS:
            draft = draft.typing(f"count-{number}", "").typing(f"bet-{number}", "")
    for number, step in steps.items():
        draft = draft.typing(f"bet-{number}", dollars(step.bet)).typing(f"spots-{number}", str(step.spots))
        if number:
            draft = draft.typing(f"count-{number}", signed(step.at))
    return draft


def _step(at: int, stake: object) -> RampStep:
    """Read a bet such as "$50", or "2 x $50" for two spots."""
    spots, _, bet = re.sub("[X×*]", "x", _text(stake)).rpartition("x")
    return RampStep(at, parse_dollars(bet), parse_whole(spots) if spots else 1)


def _stake(step: RampStep) -> int | str:
    return step.bet // DOLLAR if step.spots == 1 else f"{step.spots} x {step.bet // DOLLAR}"


def _table(value: object) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise Refused("it must be a table, with a name and a value on each line.")
    return {str(name): each for name, each in value.items()}


def _text(value: object) -> str:
    if isinstance(value, Mapping | list | tuple):
        raise Refused("it takes one value, not a list or a table.")
    if len(text := "" if value is None else str(value).strip()) > MAX_VALUE:
        raise Refused(f"a value can be at most {MAX_VALUE} characters long.")
    return text


def _lines(table: Mapping[str, object]) -> Iterator[str]:
    for name, value in table.items():
        if value is not None:
            yield f"{name if re.fullmatch(r'[a-zA-Z0-9_]+', name) else _toml(name)} = {_toml(value)}"


def _toml(value: object) -> str:
    """Return a value as TOML, with an escape for each character that cannot be seen."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08X}" for each in text)
