"""The commands for playing, and for looking at games, stats and generals."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from poultry_tui.cli import common
from poultry_tui.content.files import Folders, is_file
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import percent, printable, quoted

if TYPE_CHECKING:
    from poultry_tui.match.match import Match
    from poultry_tui.match.saves import Slot


def menu() -> None:
    common.screens_or_lines("`poultry --help` lists the commands that need none.").menu()


@click.command(epilog="Example: poultry play bangar --seats human,easy,normal --rule max_rounds=15")
@common.scenario_argument
@click.option(
    "--seats",
    metavar="A,B",
    help="Each is human, a level, a general or 1000 to 2200.",
)
@common.rule_option
@common.seed_option
@common.bot_options
@common.screen_options
def play(
    scenario: str,
    seats: str | None,
    rules: tuple[str, ...],
    seed: int | None,
    bots: tuple[str, ...],
    bot_seconds: float | None,
) -> None:
    """Go straight to a game.

    SCENARIO is `chicken`, `bangar`, another name from `poultry scenarios`, or a YAML file.
    Without --seats you play `normal`, or in a set piece the players that it names.
    """
    from poultry_tui.content.generals import seatable
    from poultry_tui.match.match import Match
    from poultry_tui.match.seats import by_side, seat, solo

    loaded = common.load_scenario(scenario, rules)
    programs = common.programs(bots, bot_seconds)
    if seats is None:
        sitters = seat(solo(loaded))
    else:
        sitters = seat(common.read_seats(seats, [*seatable(), *programs]), programs)
    match = Match(loaded, by_side(sitters, loaded), seed)
    match.practice = seed is not None
    common.screens_or_lines("`poultry simulate` plays bots without one.").play(match, None, programs)


@click.command()
@click.argument("record", type=click.Path(readable=False), required=False)
@common.bot_options
@common.screen_options
def resume(record: str | None, bots: tuple[str, ...], bot_seconds: float | None) -> None:
    """Continue the latest unfinished game.

    With RECORD, a file or an id from `poultry games`, continues that game. A file is only read: play is saved
    with your other games.
    """
    programs = common.programs(bots, bot_seconds)
    if record is None:
        latest = common.store().games(limit=1, unfinished=True)
        if not latest:
            raise PoultryError("There is no unfinished game. Start one with `poultry`.")
        match, slot = _open(latest[0].id)
    else:
        match, slot = _open(record)
        match.practice |= slot is None
    if match.result:
        raise PoultryError("That game is over. `poultry replay` steps through it.")
    common.screens_or_lines().play(match, slot, programs)


@click.command()
@click.argument("record", type=click.Path(readable=False))
@click.option("--json", "as_json", is_flag=True, help="Verify every move and print the position reached.")
@common.screen_options
def replay(record: str, as_json: bool) -> None:
    """Step through a game.

    RECORD is a file, or an id from `poultry games`.
    """
    match, slot = _open(record)
    if as_json:
        result = match.result
        common.print_json(
            {
                "over": result is not None,
                "to_move": match.to_move,
                "legal": list(match.legal),
                "scores": match.game.scores(match.state),
                "winners": result and result.winners,
                "ending": result and result.ending,
                "moves": len(match.steps),
            }
        )
        return
    common.screens_or_lines("With `--json` it verifies the record instead.").replay(match, slot)


@click.command(epilog="Example: poultry hint game.json")
@click.argument("record", type=click.Path(readable=False))
@common.json_option
def hint(record: str, as_json: bool) -> None:
    """Ask the coach about a game's last position.

    RECORD is a file, or an id from `poultry games`. For an unfinished saved game, this counts as help.
    """
    from poultry_tui.ai.bot import win_shares
    from poultry_tui.ai.game_bots import advisor_for
    from poultry_tui.match.coach import Verdict, counsel_lines, verdict

    match = _open_for_help(record)
    if result := match.result:
        found = Verdict(win_shares(result.winners, len(match.seats)), True, [], "")
    else:
        found = verdict(advisor_for(match.game), match.state, match.contenders)
    if as_json:
        moves = [{"move": each.move, "chance": each.chance, "reason": each.reason} for each in found.moves]
        common.print_json({"chances": found.chances, "exact": found.exact, "moves": moves, "doubt": found.doubt})
        return
    chances = (f"{seat.name} {percent(chance)}" for seat, chance in zip(match.seats, found.chances, strict=True))
    for line in (f"{'Exact' if found.exact else 'Likely'} chances: {', '.join(chances)}.", *counsel_lines(found)):
        click.echo(printable(line))


@click.command(epilog="Example: poultry review 3")
@click.argument("record", type=click.Path(readable=False))
@common.json_option
@common.screen_options
def review(record: str, as_json: bool) -> None:
    """Go over a game: each player's accuracy, luck, mistakes and lesson.

    RECORD is a file, or an id from `poultry games`. For an unfinished saved game, this counts as help.
    """
    import asyncio

    from poultry_tui.match.concurrency import run_inline
    from poultry_tui.match.review import review_of

    match = _open_for_help(record)
    if not as_json and common.has_terminal():
        common.screens_or_lines().review(match)
        return
    found = asyncio.run(review_of(run_inline, match))
    if as_json:
        common.print_json(found.as_json())
    else:
        click.echo("\n".join(map(printable, found.lines(match))))


def _open_for_help(name: str) -> "Match":
    """The saved game is marked as assisted first, also if this is a file that was exported from it."""
    (match, slot), store = _open(name), common.store()
    unfinished = [] if slot or match.result else store.games(unfinished=True)
    for id_ in [slot.id] if slot else [game.id for game in unfinished if f'"{match.seed}"' in store.record(game.id)]:
        saved, slot = store.load(id_)
        if saved.is_at_stake:
            saved.mark_assisted()
            store.save(saved, slot)
            click.echo(f"That is help, so game {id_} is now marked as assisted.", err=True)
    return match


def _open(name: str | int) -> "tuple[Match, Slot | None]":
    from poultry_tui.match import record

    if isinstance(name, int) or (name.isdecimal() and len(name) < 20 and not is_file(Path(name))):
        return common.store().load(int(name))
    return record.read_file(Path(name)), None


@click.command()
@common.json_option
def games(as_json: bool) -> None:
    """List saved games, newest first."""
    saved = common.store().games()
    if as_json:
        common.print_json([game._asdict() | {"played": _when(game.played).isoformat()} for game in saved])
    elif not saved:
        click.echo("No saved games yet. Start one with `poultry`.", err=True)
    else:
        common.print_table(
            ("id", "played", "scenario", "moves", "state", "scores"),
            ((g.id, f"{_when(g.played):%Y-%m-%d %H:%M}", g.scenario, g.moves, g.state, g.standings) for g in saved),
        )


def _when(timestamp: float) -> datetime:
    return datetime.fromtimestamp(int(timestamp)).astimezone()


@click.command(epilog="Example: poultry export 3 > game.json")
@click.argument("id_", metavar="ID")
def export(id_: str) -> None:
    """Print a saved game's record."""
    from poultry_tui.match import record

    if not id_.isdecimal() or len(id_) > 20:
        raise PoultryError(f"There is no saved game {quoted(id_)}; `poultry games` lists them.")
    match, _ = common.store().load(int(id_))
    click.echo(record.write(match), nl=False)


@click.command()
@common.json_option
@common.screen_options
def stats(as_json: bool) -> None:
    """Show your ratings, wins, stars and streak."""
    import asyncio

    from poultry_tui.match.concurrency import run_inline
    from poultry_tui.match.past_games import catch_up
    from poultry_tui.match.saves import StoreError
    from poultry_tui.match.stats import Stats

    if not as_json and (common.has_terminal() or common.flag("plain")):
        common.screens_or_lines().stats()
        return
    store = common.store()
    with common.long_run() as bars, suppress(StoreError):  # a read-only store still has its figures
        bar = bars.add_task("Looking through your games", total=None)
        asyncio.run(catch_up(store, run_inline, "", lambda left: bars.update(bar, description=f"Games left: {left}")))
    if as_json:
        common.print_json(Stats(store).as_json())
    else:
        click.echo("\n".join(Stats(store).lines()))


@click.command(epilog="Example: poultry play bangar --seats human,spur")
@common.json_option
def generals(as_json: bool) -> None:
    """List the generals: opponents with a face and a style."""
    from poultry_tui.content.generals import all_generals, own_files, ratings_of, style_as_data

    entries = [
        {
            "id": id_,
            "name": general.name,
            "rating": next(iter(ratings_of(id_).values()), None),
            "ratings": ratings_of(id_),
            "line": general.line,
            **style_as_data(general.style),
        }
        for id_, general in all_generals().items()
    ]
    for file in own_files():
        for problem in file.problems:
            click.echo(problem.headline, err=True)
    if as_json:
        common.print_json(entries)
        return
    games = list(ratings_of("normal"))
    rows = [
        (id_, general.name, *(ratings_of(id_).get(game, "-") for game in games), general.line)
        for id_, general in all_generals().items()
    ]
    common.print_table(("id", "name", *games, "about"), rows)
    click.echo(printable(f"Your own go in {Folders.usual().generals}"), err=True)
