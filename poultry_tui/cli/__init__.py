"""The `poultry` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

import io
import os
import sys
from typing import Any

import click
from click.shell_completion import ZshComplete, add_completion_class

from poultry_tui import __version__
from poultry_tui.cli import analysis, common, events, hosting, making, playing
from poultry_tui.content.files import Folders, report_crash
from poultry_tui.core.errors import PoultryError
from poultry_tui.modes import MODES

EXAMPLES = """\b
Examples:
  poultry                                 open the menu
  poultry play chicken                    you against one bot
  poultry play bangar --seats human,human,easy
  poultry play my-map.yaml --rule hold_reserve=true
  poultry campaign                        missions that teach, and then test
  poultry resume                          carry on where you stopped
  poultry daily                           the day's war, the same for everyone
  poultry march                           seven short wars, with one flock
  poultry review 3                        a game's mistakes, and its lesson
  poultry puzzles
  poultry export 3 > game.json
  poultry replay game.json
  poultry generate --territories 16 --seed 1 > my-map.yaml
  poultry import world.map > my-map.yaml  from a Domination or Conquest map
  poultry edit my-map.yaml
  poultry simulate bangar --seats normal,easy --games 200 --seed 1
  poultry balance my-map.yaml --write     make it fair for every seat
  poultry serve                           let friends play over SSH
"""


@add_completion_class
class Zsh(ZshComplete):
    """Click's script calls `compdef`, which a zsh has only once `compinit` has been run."""

    def source(self) -> str:
        tag, _, script = super().source().partition("\n")
        return f"{tag}\n(( $+functions[compdef] )) || {{ autoload -Uz compinit && compinit -i }}\n{script}"


class MainGroup(click.Group):
    """Adds the modes' commands, each imported only when it is asked for, and reports errors without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*self.commands, *MODES])

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return MODES[name].load("command") if name in MODES else super().get_command(ctx, name)

    def invoke(self, ctx: click.Context) -> Any:
        # The solver's matrices are small, and more threads only fight the other workers for cores.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")  # a name may have letters that the locale lacks
        try:
            return super().invoke(ctx)
        except PoultryError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError, EOFError):
            raise
        except Exception:
            import traceback

            click.echo(report_crash(Folders.usual(), traceback.format_exc()), err=True)
            ctx.exit(1)


@click.group(
    cls=MainGroup,
    invoke_without_command=True,
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="poultry", message="%(prog)s %(version)s")
@common.screen_options
@click.pass_context
def main(ctx: click.Context) -> None:
    """Chicken!, a dice race, and Bangar, a war for territory. With no command, opens the menu."""
    if ctx.invoked_subcommand is None:
        playing.menu()


for _command in (
    playing.play,
    playing.resume,
    playing.replay,
    playing.hint,
    playing.review,
    playing.stats,
    playing.games,
    playing.export,
    making.scenarios,
    playing.generals,
    making.check,
    making.show,
    making.schema,
    making.edit,
    making.generate,
    making.import_,
    analysis.simulate,
    analysis.balance,
    analysis.odds,
    analysis.solve,
    hosting.serve,
    hosting.host,
):
    main.add_command(_command)
for _command in (events.table, events.results, events.league):
    hosting.host.add_command(_command)
