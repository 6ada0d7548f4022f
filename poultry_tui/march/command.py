"""`poultry march`."""

from pathlib import Path

import click

from poultry_tui.cli import common
from poultry_tui.core.levels import BOTS
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count
from poultry_tui.march import progress

MOST_RUNS = 100_000


@click.command(epilog="Example: poultry march --seats hard --runs 20 --seed 1")
@click.argument("file", type=click.Path(readable=False, path_type=Path), required=False)
@click.option("--seed", type=int, help="The same roads, banners and dice again. It is practice.")
@click.option("--rank", type=click.IntRange(1), help="[default: the highest that is open; 1 with --seed or --seats]")
@click.option("--seats", "level", metavar="LEVEL", help="Let a bot march. Nothing is stored.")
@click.option("--runs", type=click.IntRange(1, MOST_RUNS), help="How often the bot marches.  [default: 20]")
@common.json_option
@common.screen_options
def march(
    file: Path | None, seed: int | None, rank: int | None, level: str | None, runs: int | None, as_json: bool
) -> None:
    """Continue the Long March, or begin one: the bundled one, or the one in FILE."""
    from poultry_tui.march import saving
    from poultry_tui.march.format import bundled_march, load_march

    own = load_march(file) if file else None
    if level is not None:
        _let_bot_march(own or bundled_march(), level, runs or 20, seed, rank or 1, as_json)
    elif runs:
        raise click.UsageError("--runs needs a bot, as in --seats normal.")
    elif as_json:
        store, under_way = common.store(), None
        if (saved := saving.load(store)) and not (now := saved.march).is_over:
            under_way = {"name": now.terms["name"], "rank": now.rank, "stage": now.wins + 1, "lives": now.lives}
            under_way |= {key: getattr(now, key) for key in ("grain", "flock", "banners", "assisted", "practice")}
        standing = progress.standing(store, (own or bundled_march())["name"])
        common.print_json({**standing._asdict(), "under_way": under_way})
    else:
        from poultry_tui.march.camp import Start

        screens = common.screens_or_lines("With `--json` it prints how your march stands instead.")
        start = Start(own, seed, rank)
        start.march(common.store())  # a rank that is not open is refused here, before the screen is taken over
        screens.mode(progress.KIND, start)


def _let_bot_march(terms: Data, level: str, runs: int, seed: int | None, rank: int, as_json: bool) -> None:
    from poultry_tui.core.luck import fresh_seed
    from poultry_tui.march.bot import march_to_the_end
    from poultry_tui.march.state import March

    if len(players := common.read_seats(level, BOTS)) > 1:
        raise click.BadParameter("one bot marches, as in --seats normal.", param_hint="--seats")
    first, wars_won = fresh_seed() if seed is None else seed, [0] * (len(terms["stages"]) + 2)
    with common.long_run() as bars:
        for run in bars.track(range(runs), description="Marching"):
            wars_won[march_to_the_end(March.begin(terms, first + run, rank), players[0]).wins] += 1
    if as_json:
        common.print_json({"runs": runs, "finished": wars_won[-1], "wars_won": wars_won, "seed": first})
    else:
        click.echo(f"{players[0]} finished {wars_won[-1]} of {count(runs, 'march', 'marches')} at rank {rank}.")
        common.print_table(("wars won", "marches"), enumerate(wars_won))
