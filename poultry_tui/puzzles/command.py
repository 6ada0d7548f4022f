"""`poultry puzzles`."""

import click

from poultry_tui.cli import common


@click.command()
@common.json_option
@common.screen_options
def puzzles(as_json: bool) -> None:
    """Find the best move, in bundled puzzles and in your own mistakes."""
    import asyncio

    from poultry_tui.match.concurrency import run_inline
    from poultry_tui.puzzles.progress import Mark, marks
    from poultry_tui.puzzles.puzzle import bundled, collect, own

    if not as_json:
        common.screens_or_lines("With `--json` it lists them instead.").mode("puzzles", None)
        return
    store = common.store()
    with common.long_run() as bars:
        bar = bars.add_task("Looking through your games", total=None)
        asyncio.run(collect(store, run_inline, "", lambda left: bars.update(bar, description=f"Games left: {left}")))
    solved = {id_ for id_, mark in marks(store).items() if mark is Mark.SOLVED}
    common.print_json(
        [
            {"id": each.id, "game": each.game, "source": "own" if each.is_own else "bundled", "rating": each.rating}
            | {"solved": each.id in solved, "record": each.record, "answers": each.answers}
            for each in (*bundled(), *own(store))
        ]
    )
