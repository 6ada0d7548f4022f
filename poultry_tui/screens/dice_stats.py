"""Tables of the dice, of one game or of all."""

from poultry_tui.match.match import Match
from poultry_tui.match.stats import DiceStats
from poultry_tui.screens.game_ui import Section
from poultry_tui.screens.text import TableSection, TextScreen
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.scrolling import Column, Row

RARE = 3
_HOW_TO_READ = (
    "Each figure is the number rolled, then the number that fair dice give on average. "
    f"One that is more than {RARE} standard deviations out is marked with !. Fair dice do that once in 370 figures."
)


def _rolled(times: int, surprise: float) -> Line:
    return [Span(f"!{times}", "warning", True) if abs(surprise) > RARE else Span(str(times), bold=True)]


def _dice_sections(history: DiceStats) -> list[Section | TableSection]:
    sections = []
    for title in dict.fromkeys(title for title, _ in history.dice):
        players = {name: counts for (game, name), counts in history.dice.items() if game == title}
        faces = sorted({face for counts in players.values() for face in counts})
        rows: list[Row] = []
        for name, counts in players.items():
            rows.append([name, *(_rolled(counts[face].rolled, counts[face].surprise) for face in faces)])
            rows.append([[Span(cell, "dim")] for cell in ("  expected", *(f"{counts[f].expected:.1f}" for f in faces))])
        columns = [Column("", 13), *(Column(str(face), 10, figures=True) for face in faces)]
        sections.append(TableSection(title, f"The dice in {title}", columns, rows))
    return [
        *sections,
        Section("how", "Are they fair?", [_HOW_TO_READ if sections else "No dice have been thrown yet."]),
    ]


def dice_page(history: DiceStats) -> TextScreen:
    return TextScreen("Are the dice fair?", _dice_sections(history))


def dice_of(match: Match) -> TextScreen:
    history = DiceStats()
    history.add(match)
    return dice_page(history)
