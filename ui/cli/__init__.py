"""The `upcard` command. Each subcommand imports what it needs only when it runs, so that it answers sooner."""

import io
import sys

import typer

from engine.game.refusal import Refused
from ui.cli import answers, serving, simulating

command = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
command.callback(invoke_without_command=True)(serving.upcard)
for _subcommand in (answers.edge, answers.hand, answers.chart, simulating.simulate):
    command.command()(_subcommand)


def main() -> None:
    """Run the command. If it is refused, end with one line that names the cause."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # a pipe on Windows has no "−" otherwise
    try:
        status = command(prog_name="upcard", standalone_mode=False)
    except Refused as refusal:
        sys.exit(_one_line(str(refusal)))
    except typer.TyperException as mistake:
        print(_one_line(mistake.format_message()), file=sys.stderr)
        status = mistake.exit_code
    if status:
        sys.exit(status)


def _one_line(message: str) -> str:
    return f"upcard: {' '.join(message.splitlines())}"
