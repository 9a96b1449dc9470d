"""What the subcommands share: their common flags, a line of progress, and printing an answer."""

import gc
import json
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Annotated, Any

import typer

from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.play.rules_file import load_rules
from engine.house.play.typed_file import blaming
from ui.words import rulebook

RulesFlag = Annotated[
    str | None, typer.Option("--rules", metavar="NAME_OR_FILE", help="A preset or a TOML file.", show_default="classic")
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object in place of the table.")]


def rules_from(flag: str | None) -> Rules:
    with blaming("--rules"):
        return Rules() if flag is None else load_rules(flag)


@contextmanager
def working() -> Iterator[Callable[[str], None]]:
    """Give a way to show one line of progress, on a terminal only, and rub it out at the end.

    A ValueError in the block is the public API's word for a mistake, and so becomes a refusal.
    """

    def show(words: str) -> None:
        if sys.stderr.isatty():
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{words[:width]:{width}}\r", end="", file=sys.stderr, flush=True)

    # Numba makes a great many lasting objects, and searching them for garbage, now and at exit, is slow.
    gc.set_threshold(100_000)
    show("Working. The first run on a machine compiles for some seconds.")
    try:
        yield show
    except ValueError as mistake:
        raise Refused(str(mistake)) from None
    finally:
        show("")
        gc.freeze()


def answer(rules: Rules, facts: dict[str, Any], *paragraphs: object, as_json: bool) -> None:
    """Print the facts as JSON, or else the paragraphs under a heading. Either way the rules are stated."""
    if as_json:
        print(json.dumps(facts | {"rules": asdict(rules)}, allow_nan=False), flush=True)
    else:
        print(rulebook.rules_in_full(rules), *paragraphs, sep="\n\n", flush=True)
