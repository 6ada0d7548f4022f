"""The odds of a battle between two forces, as typed for `poultry odds`."""

from poultry_tui.ai.bangar.odds import battle_odds
from poultry_tui.arena.analysis import OddsTable
from poultry_tui.content.formats.bangar import MOST_VALUE
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import listed, quoted, suggestion
from poultry_tui.games.bangar.army import Army, Force


def odds_table(scenario: Scenario, attack: str, defend: str, at: str | None = None) -> OddsTable:
    army = Army(scenario.data)
    attackers, defenders = _force(army, "--attack", attack), _force(army, "--defend", defend)
    heading, in_fort = f"{attackers} against {defenders}", False
    if at is not None:
        name, in_fort = _field(scenario, at)
        heading += f" at {name}, {'a fort' if in_fort else 'no fort'}"
    odds = battle_odds(army, attackers, defenders, in_fort)
    rows = {"attacker wins": odds.attacker, "defender wins": odds.defender, "both fall": odds.neither}
    return OddsTable(heading, rows, odds._asdict())


def _field(scenario: Scenario, typed: str) -> tuple[str, bool]:
    """The name of a territory, and whether it is a fort."""
    territories = scenario.data["territories"]
    id_ = typed if typed in territories else typed.swapcase()
    if id_ not in territories:
        raise PoultryError(f"--at: there is no territory {quoted(typed)}; {suggestion(typed, territories)}")
    return territories[id_].get("name", id_), territories[id_].get("fort", False)


def _force(army: Army, option: str, typed: str) -> Force:
    symbols = typed if army.units.keys() >= set(typed) else typed.lower()
    if not symbols or not army.units.keys() >= set(symbols):
        known = listed(f"`{unit.symbol}` for {unit.name}" for unit in army.units.values())
        raise PoultryError(f"{option}: {quoted(typed)} is not a force; write one or more of {known}.")
    if len(symbols) > MOST_VALUE:
        raise PoultryError(f"{option}: {len(symbols)} units are past the limit of {MOST_VALUE} in a territory.")
    return army.force(symbols)
