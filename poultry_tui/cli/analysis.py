"""The commands that work out chances."""

import click

from poultry_tui.cli import common


@click.command(epilog="Example: poultry odds bangar --attack ppc --defend iii")
@common.scenario_argument
@click.option("--attack", required=True, metavar="UNITS", help="The attackers' symbols.")
@click.option("--defend", required=True, metavar="UNITS", help="The defenders' symbols.")
@click.option("--at", metavar="ID", help="The territory attacked, which matters if it is a fort.")
@common.json_option
def odds(scenario: str, attack: str, defend: str, at: str | None, as_json: bool) -> None:
    """The exact odds of a Bangar battle, fought to the last unit with the weakest lost first."""
    from poultry_tui.arena.registry import odds_for

    table = odds_for(common.load_scenario(scenario), attack, defend, at)
    if as_json:
        common.print_json(table.as_json)
    else:
        common.print_table((table.heading, ""), [(words, f"{chance:7.2%}") for words, chance in table.chances.items()])


@click.command(epilog="Example: poultry solve chicken --rule reroll_bust_penalty=true")
@common.scenario_argument
@common.rule_option
@common.json_option
def solve(scenario: str, rules: tuple[str, ...], as_json: bool) -> None:
    """Solve a Chicken! scenario for two players, and chart when to re-roll."""
    from rich.console import Console

    from poultry_tui.arena.analysis import SlowSolver
    from poultry_tui.arena.registry import solver_for

    solver = solver_for(common.load_scenario(scenario, rules))
    if isinstance(solver, SlowSolver):
        with common.long_run() as bars:
            bar = bars.add_task("Listing the rolls", total=None)
            solver.work_out(lambda stage, done, total: bars.update(bar, description=stage, completed=done, total=total))
    if as_json:
        if not solver.exact:
            click.echo("This scenario is too large to solve, so the figures are estimates.", err=True)
        common.print_json(solver.figures())
    else:
        console = Console(highlight=False, markup=False)
        for part in solver.report():
            console.print(part)
