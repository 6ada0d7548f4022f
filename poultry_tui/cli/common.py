"""Options and output that several commands share."""

import gc
import json
import os
import re
import signal
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click
from click.shell_completion import CompletionItem

from poultry_tui.content.files import Folders
from poultry_tui.content.problems import ContentError
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import BOTS, HUMAN, STRENGTHS
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import printable, quoted, suggestion

if TYPE_CHECKING:
    from rich.progress import Progress

    from poultry_tui.content.loader import Library
    from poultry_tui.match.external_bot import Program
    from poultry_tui.plain.session import PlainHere
    from poultry_tui.screens.launch import Screens
    from poultry_tui.storage.local import Store

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option("--seed", type=int, help="The same seed and the same choices give the same game.")
rule_option = click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="Change a rule; repeatable.")


def scenario_names(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    """For the shell: the library's names that start so, or else files."""
    names = [CompletionItem(name) for name in library().files() if name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


scenario_argument = click.argument("scenario", shell_complete=scenario_names)


def screen_options(command: Callable[..., None]) -> Callable[..., None]:
    """Flags that may stand before a command's name or after it."""

    def note(context: click.Context, flag: click.Parameter, given: bool) -> None:
        if given:
            context.meta[f"screen.{flag.name}"] = True

    for flag, purpose in (
        ("--plain", "Play in lines of text, with typed moves: for screen readers."),
        ("--no-mouse", "Leave the mouse to the terminal, for selecting text."),
        ("--ascii", "Draw with plain characters only."),
    ):
        command = click.option(flag, is_flag=True, expose_value=False, callback=note, help=purpose)(command)
    return command


def flag(name: str) -> bool:
    return f"screen.{name}" in click.get_current_context().meta


def bot_options(command: Callable[..., None]) -> Callable[..., None]:
    seconds = click.FloatRange(0, 86_400, min_open=True)
    command = click.option("--bot-seconds", type=seconds, metavar="N", help="Its time for a move.  [default: 10]")(
        command
    )
    return click.option("--bot", "bots", multiple=True, metavar="NAME=COMMAND", help="A bot from outside; repeatable.")(
        command
    )


def programs(bots: Sequence[str], seconds: float | None) -> "dict[str, Program]":
    from poultry_tui.content.settings import read_settings
    from poultry_tui.match.external_bot import Program

    found: dict[str, Program] = {}
    for name, equals, command in (bot.partition("=") for bot in bots):
        if not equals or not re.fullmatch(r"[\w.-]{1,20}", name):
            raise click.BadParameter(
                "write NAME=COMMAND, with a NAME of up to 20 letters or digits.", param_hint="--bot"
            )
        if name.lower() in (HUMAN, *BOTS) or name in found:
            raise PoultryError(f"--bot: the name {quoted(name)} is taken; pick another.")
        found[name] = Program.of(command, seconds or read_settings(folders().settings)[0].bot_seconds)
    return found


def folders() -> Folders:
    """The player's own, with their settings ready to read."""
    from poultry_tui.content.to_utf8 import convert_once

    usual = Folders.usual()
    convert_once(usual.config, lambda: [usual.settings])
    return usual


def library() -> "Library":
    from poultry_tui.content.loader import Library

    return Library(Folders.usual().scenarios)


def store() -> "Store":
    from poultry_tui.storage.local import Store

    return Store(Folders.usual().store)


def load_scenario(name: str, rules: Sequence[str] = ()) -> Scenario:
    from poultry_tui.content.loader import with_rules

    changes = {}
    for rule in rules:
        key, equals, value = rule.partition("=")
        if not equals:
            raise click.BadParameter(f"{quoted(rule)} has no value; write NAME=VALUE.", param_hint="--rule")
        changes[key] = value
    return with_rules(library().load(name), changes)


def read_seats(text: str, known: Collection[str]) -> list[str]:
    players = [word.strip() if word.strip() in known else word.strip().lower() for word in text.split(",")]
    for player in players:
        if player not in known:
            _refuse_broken_general(player)
            if player.isdecimal():
                steps = f"from {STRENGTHS[0]} to {STRENGTHS[-1]}, in steps of 100"
                raise PoultryError(f"--seats: {quoted(player)} is not a strength; they go {steps}.")
            raise PoultryError(f"--seats: {quoted(player)} cannot take a seat here; {suggestion(player, known)}")
    return players


def _refuse_broken_general(id_: str) -> None:
    from poultry_tui.content.generals import own_files

    for file in own_files():
        if file.path.stem.lower() == id_ and not file.general:
            raise ContentError(file.problems)


def screens(instead: str = "") -> "Screens":
    if not has_terminal():
        raise PoultryError(f"This needs a terminal, and its input or output is not one. {instead}".strip())
    gc.disable()  # until the app runs: what it imports is all kept, so collecting would only delay the first frame
    from poultry_tui.screens.launch import Screens, local_user

    return Screens(local_user(folders(), flag("ascii"), not flag("no_mouse")))


def screens_or_lines(instead: str = "") -> "Screens | PlainHere":
    if not (flag("plain") or (os.environ.get("TERM") == "dumb" and has_terminal())):
        return screens(instead)
    from poultry_tui.plain.session import PlainHere
    from poultry_tui.screens.launch import local_user

    return PlainHere(local_user(folders(), flag("ascii"), mouse=False))


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty())


@contextmanager
def long_run() -> "Iterator[Progress]":
    """Progress bars on standard error, if that is a terminal. Meanwhile SIGTERM acts as Ctrl-C does."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    on_terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bars:
            yield bars
    finally:
        signal.signal(signal.SIGTERM, on_terminate)


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from poultry_tui.tui.lines import padded, width_of

    lines = [list(headings), *([printable(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(width_of, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(padded, line, widths)).rstrip())
