"""What is wrong with a rule's name or value, in plain words in place of pydantic's."""

import dataclasses
import difflib
from collections.abc import Collection
from functools import wraps
from typing import Any, TypeVar

from pydantic import ValidationError

from engine.game.refusal import Refused, quoted

_Class = TypeVar("_Class", bound=type[Any])

_PLAIN_REASONS = {
    "less_than_equal": "the most is {le:,}",
    "greater_than_equal": "the least is {ge:,}",
    "literal_error": "it must be {expected}",
}
_KINDS = {"int": "a whole number", "float": "a number", "finite": "a number", "bool": "true or false"}


class BadRule(Refused):
    """Says that one field's value cannot be used. A form can put its own name for the field before `reason`."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason)
        self.field, self.reason = field, reason

    def __str__(self) -> str:
        return f"{self.field}: {self.reason}"


def with_plain_errors(rules_class: _Class) -> _Class:
    """Make a pydantic dataclass raise `Refused`, with one sentence about the first thing that is wrong."""
    validate, names = rules_class.__init__, [field.name for field in dataclasses.fields(rules_class)]

    @wraps(validate)
    def initialise(self: object, *unnamed: object, **fields: object) -> None:
        if unnamed:
            raise Refused('Give each rule by name, as in Rules(decks=2), or start from Rules.preset("strip").')
        for name in sorted(fields.keys() - names):
            raise unknown_name(name, names, "rule")
        try:
            validate(self, **fields)
        except ValidationError as error:
            where = error.errors()[0]["loc"]
            raise (BadRule(str(where[0]), reason_for(error)) if where else Refused(reason_for(error))) from None

    rules_class.__init__ = initialise
    return rules_class


def unknown_name(written: str, names: Collection[str], kind: str) -> Refused:
    """Return a refusal that suggests the nearest of `names`, or else lists them all.

    >>> print(unknown_name("Deck", ["decks", "charlie"], "rule"))
    “Deck” is not a rule. Did you mean decks?
    """
    near = difflib.get_close_matches(written.lower()[:100], names, 1)
    hint = f"Did you mean {near[0]}?" if near else f"The {kind}s are {', '.join(names)}."
    return Refused(f"{quoted(written)} is not a {kind}. {hint}")


def reason_for(error: ValueError) -> str:
    """Return why a value was refused, as the end of a sentence."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    kind = first["type"]
    if kind.startswith("value_error"):
        return f"{first['msg'].removeprefix('Value error, ')}."
    wanted = _PLAIN_REASONS.get(kind, f"it must be {_KINDS.get(kind.partition('_')[0], 'another kind of value')}")
    given = f"{first['input']:,}" if type(first["input"]) is int else quoted(str(first["input"]))
    return f"{wanted.format(**first.get('ctx', {}))}, not {given}."
