"""Bangar's sections of the report that `simulate` prints."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from poultry_tui.arena.analysis import Analysis
from poultry_tui.arena.bangar.neighbours import neighbours
from poultry_tui.arena.bangar.odds import odds_table
from poultry_tui.arena.bangar.standings import WAR_BALANCING
from poultry_tui.arena.bangar.turns import TURN_KINDS
from poultry_tui.arena.tally import ContestTally
from poultry_tui.content.formats.cells import WATER
from poultry_tui.games.bangar.land import rows_of

SHADES = "·░▒▓█"
HEATS = ("#4575b4", "#91bfdb", "#fee090", "#fc8d59", "#d73027")


def heat_map(tally: ContestTally) -> Iterator[RenderableType]:
    """The map, with each territory shaded by how often a winner held it at the end."""
    if not tally.held:
        return
    data = tally.contest.scenario.data
    held = {id_: tally.held[id_] / tally.games for id_ in data["territories"]}
    low, high, rows = min(held.values()), max(held.values()), rows_of(data)
    heat = {id_: round((len(SHADES) - 1) * (share - low) / ((high - low) or 1)) for id_, share in held.items()}
    width = max(1, min(4, 76 // len(rows[0])))
    yield Text(f"\nHeld by a winner at the end: from {SHADES[0]} {low:.0%} of games to {SHADES[-1]} {high:.0%}", "bold")
    named = {WATER}
    for row in rows:
        line = Text("  ", no_wrap=True, overflow="crop")
        for id_ in row:
            if id_ == WATER:
                line.append(" " * width)
            else:
                line.append(("" if id_ in named else id_).ljust(width, SHADES[heat[id_]]), HEATS[heat[id_]])
                named.add(id_)
        yield line
    ranked = sorted(held, key=held.__getitem__, reverse=True)
    for title, ids in (("most", ranked[:3]), ("least", ranked[:-4:-1])):
        names = (f"{id_} {data['territories'][id_].get('name', '')}".strip() + f" {held[id_]:.0%}" for id_ in ids)
        yield Text(f"  {title}: {', '.join(names)}")


ANALYSIS = Analysis(
    sections=(heat_map,), odds=odds_table, turn_kinds=TURN_KINDS, balancing=WAR_BALANCING, neighbours=neighbours
)
