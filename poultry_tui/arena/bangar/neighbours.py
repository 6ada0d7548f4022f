"""Which territories border which, for `poultry show --neighbours`."""

from collections.abc import Iterator

from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import listed
from poultry_tui.games.bangar.land import borders_of, closed_for


def neighbours(scenario: Scenario) -> Iterator[tuple[str, str, str]]:
    """Those walled off are not named, so that every id in a row is one that an army can march to."""
    data = scenario.data
    borders, territories = borders_of(data), data["territories"]
    for id_, entry in territories.items():
        words = " ".join(other for other in territories if other in borders[id_])
        if closed := [str(players) for players in scenario.players if id_ in closed_for(data, players)]:
            words += f"  (closed with {listed(closed, 'or')} players)"
        yield id_, entry.get("name", id_), words
