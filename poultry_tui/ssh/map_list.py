"""What `ssh … maps` prints."""

import json

from poultry_tui.core.scenario import Data
from poultry_tui.core.words import printable
from poultry_tui.games import seats_of
from poultry_tui.ssh.player_shelf import OWN, SHARED, Listing
from poultry_tui.ui.paint.lines import clipped, padded, width_of


def origin(entry: Listing) -> str:
    if entry.source == OWN:
        return f"yours, shared as {entry.shared_as}" if entry.shared_as else "yours"
    return f"shared by {entry.shared_by}" if entry.source == SHARED else entry.source.replace("host", "the host's")


def as_json(entries: list[Listing]) -> str:
    return json.dumps([_fields(entry) for entry in entries], indent=2)


def _fields(entry: Listing) -> Data:
    fields: Data = {"id": entry.id, "name": entry.id, "author": entry.author, "game": None, "source": entry.source}
    fields |= {"shared_by": entry.shared_by or None, "shared_as": entry.shared_as or None, "ok": bool(entry.scenario)}
    if scenario := entry.scenario:
        seats = seats_of(scenario)
        fields |= {"name": scenario.name, "game": scenario.game, "description": scenario.description}
        fields["players"] = {"min": seats[0], "max": seats[-1]}
    return fields


def as_table(entries: list[Listing]) -> str:
    rows = [("id", "name", "game", "author", "from")]
    for entry in entries:
        name, game = (entry.scenario.name, entry.scenario.game) if entry.scenario else ("(broken)", "")
        rows.append((entry.id, clipped(name, 50), game, clipped(entry.author, 20), origin(entry)))
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return "\n".join(printable("  ".join(map(padded, row, widths)).rstrip()) for row in rows)
