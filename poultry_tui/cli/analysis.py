"""The commands that work out chances."""

import click

from poultry_tui.cli import common
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import listed, quoted


@click.command(epilog="Example: poultry odds bangar --attack ppc --defend iii")
@common.scenario_argument
@click.option("--attack", required=True, metavar="UNITS", help="The attackers' symbols.")
@click.option("--defend", required=True, metavar="UNITS", help="The defenders' symbols.")
@common.json_option
def odds(scenario: str, attack: str, defend: str, as_json: bool) -> None:
    """The exact odds of a Bangar battle, fought to the last unit with the weakest lost first."""
    from poultry_tui.ai.bangar.odds import battle_odds
    from poultry_tui.content.formats.bangar import MOST_VALUE
    from poultry_tui.games.bangar.army import Army

    if (loaded := common.load_scenario(scenario)).game != "bangar":
        raise PoultryError(f"Only Bangar has battles, and {loaded.name} is not a Bangar scenario.")
    army, forces = Army(loaded.data), []
    for option, typed in (("--attack", attack), ("--defend", defend)):
        symbols = typed if army.units.keys() >= set(typed) else typed.lower()
        if not symbols or not army.units.keys() >= set(symbols):
            known = listed(f"`{unit.symbol}` for {unit.name}" for unit in army.units.values())
            raise PoultryError(f"{option}: {quoted(typed)} is not a force; write one or more of {known}.")
        if len(symbols) > MOST_VALUE:
            raise PoultryError(f"{option}: {len(symbols)} units are past the limit of {MOST_VALUE} in a territory.")
        forces.append(army.force(symbols))
    chances = battle_odds(army, *forces)
    if as_json:
        common.print_json(chances._asdict())
    else:
        rows = zip(
            ("attacker wins", "defender wins", "both fall"), (f"{chance:7.2%}" for chance in chances), strict=True
        )
        common.print_table((" against ".join(forces), ""), rows)


@click.command(epilog="Example: poultry solve chicken --rule reroll_bust_penalty=true")
@common.scenario_argument
@common.rule_option
@common.json_option
def solve(scenario: str, rules: tuple[str, ...], as_json: bool) -> None:
    """Solve a Chicken! scenario for two players, and chart when to re-roll."""
    from rich.console import Console

    from poultry_tui.arena.strategy import Strategy

    strategy = Strategy(common.load_scenario(scenario, rules))
    if as_json:
        if not strategy.advisor.exact:
            click.echo("This scenario is too large to solve, so the figures are estimates.", err=True)
        common.print_json(strategy.figures())
    else:
        console = Console(highlight=False, markup=False)
        for part in strategy.report():
            console.print(part)
