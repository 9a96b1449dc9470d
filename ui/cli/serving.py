"""`upcard` with no subcommand: read the flags, open the store, serve."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from engine.game.money import dollars, parse_dollars
from engine.game.refusal import Refused
from engine.game.stack import parse_stack
from engine.house.play.rules_file import load_rules
from engine.house.play.typed_file import blaming, typed_path

VERSION = "2.0.0"  # as in pyproject.toml, which a checkout has not installed and a wheel does not hold


def upcard(
    context: typer.Context,
    host: Annotated[str | None, typer.Option(help="Where to listen.", show_default="127.0.0.1")] = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8080,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to store everything.", show_default="your data folder")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    rules: Annotated[
        str, typer.Option(metavar="NAME_OR_FILE", help="Rules of new tables: a preset or a TOML file.")
    ] = "classic",
    bankroll: Annotated[str, typer.Option(metavar="DOLLARS", help="A new player's money.")] = "1000",
    stack: Annotated[
        str, typer.Option(metavar="CARDS", help='Start each new table\'s first shoe with these, as in "A 10 Kh 7".')
    ] = "",
    kiosk: Annotated[bool, typer.Option("--kiosk", help="Open the kiosk display instead of a private table.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on the local network join.")] = False,
    url: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="The address that phones use, if not this machine's own.")
    ] = None,
    backup: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Copy the store to this new file, and exit. A server may be on.")
    ] = None,
    restore: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Make this backup the store, keep the old one aside, and exit.")
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version, and exit.")] = False,
) -> None:
    """Blackjack in the browser. Play money only. With no command, it serves the game."""
    if version:
        print(f"Upcard {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand:
        _check_no_flags(context)
        return

    # The other commands wait for none of these.
    from engine.house.play.house import MAX_BANKROLL, Defaults
    from engine.house.store import backups
    from engine.house.store.database import Database
    from ui.server.process import allow_a_room_of_sockets, stop_cleanly_on_signals
    from ui.site.address import Address, check_free, public_url

    with blaming("--data"):
        folder = typed_path(data) if data else user_data_path("upcard", appauthor=False)
    if backup and restore:
        raise Refused("Give --backup or --restore, not both.")
    if backup:
        with blaming("--backup"):
            backups.back_up(folder, typed_path(backup))
        print(f"The store has been copied to {backup}. It holds the host's key, so keep it private.")
        return
    if restore:
        with blaming("--restore"):
            kept = backups.restore(folder, typed_path(restore))
        print(f"The store in {folder} is now a copy of {restore}.")
        if kept:
            print(f"What was there is kept as {kept}.")
        return
    with blaming("--rules"):
        table_rules = load_rules(rules)
    with blaming("--stack"):
        cards = parse_stack(stack, table_rules)
    with blaming("--bankroll"):
        if (money := parse_dollars(bankroll)) > MAX_BANKROLL:
            raise Refused(f"The most is {dollars(MAX_BANKROLL)}.")
    with blaming("--url"):
        public = None if url is None else public_url(url)
    address = Address.choose(host, port, lan=lan, url=public)
    check_free(address)
    allow_a_room_of_sockets()
    stop_cleanly_on_signals()
    with suppress(KeyboardInterrupt), closing(Database.open(folder)) as database:
        from ui.server.app import serve  # NiceGUI takes a second to import, which a bad flag need not wait for

        defaults = Defaults(table_rules, money, cards)
        serve(database, defaults, address, first_page="/kiosk" if kiosk else "/", open_browser=not no_browser)


def _check_no_flags(context: typer.Context) -> None:
    """Refuse a flag for serving that stands before a subcommand, where it would have no effect."""
    for flag in context.command.params:
        if context.params[str(flag.name)] != flag.default:
            name, command = flag.opts[0], context.invoked_subcommand
            raise Refused(f"Put {name} after {command}." if name == "--rules" else f"{command} does not take {name}.")
