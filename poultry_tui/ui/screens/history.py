"""Pages of sums: the dice of one game or of all, and the player's record."""

from poultry_tui.ai import LEVELS
from poultry_tui.games import GAMES
from poultry_tui.match.history import History
from poultry_tui.match.match import Match
from poultry_tui.ui.paint.lines import Line, Span, padded
from poultry_tui.ui.screens.text import TextScreen
from poultry_tui.ui.view import Section

RARE = 3
_HOW_TO_READ = (
    "Each figure is the number rolled, then the number that fair dice give on average. "
    f"One that is more than {RARE} standard deviations out is marked with !. Fair dice do that once in 370 figures."
)


def _dice_sections(history: History) -> list[Section]:
    sections = []
    for title in dict.fromkeys(title for title, _ in history.dice):
        players = {name: counts for (game, name), counts in history.dice.items() if game == title}
        faces = sorted({face for counts in players.values() for face in counts})
        lines: list[Line] = [[Span(" " * 12 + "".join(f"{face:>10}" for face in faces), "dim")]]
        for name, counts in players.items():
            odd = [abs(counts[face].surprise) > RARE for face in faces]
            rolled = [
                Span(f"{'!' * rare}{counts[face].rolled}".rjust(10), "warning" if rare else "foreground", True)
                for face, rare in zip(faces, odd, strict=True)
            ]
            lines += [
                [padded(name, 12), *rolled],
                [Span("  expected  " + "".join(f"{counts[face].expected:>10.1f}" for face in faces), "dim")],
            ]
        sections.append(Section(title, f"The dice in {title}", lines))
    return [
        *sections,
        Section("how", "Are they fair?", [_HOW_TO_READ if sections else "No dice have been thrown yet."]),
    ]


def dice_of(match: Match) -> TextScreen:
    history = History()
    history.add(match)
    return TextScreen("Are the dice fair?", _dice_sections(history))


def record_sections(history: History) -> list[Section]:
    lines: list[Line] = [[Span(" " * 12 + "".join(f"{level:>12}" for level in LEVELS), "dim")]]
    for title in (game.title for game in GAMES.values()):
        cells = (
            f"{round(history.won[title, level], 1):g} of {n}" if (n := history.played[title, level]) else "·"
            for level in LEVELS
        )
        lines.append(padded(title, 12) + "".join(f"{cell:>12}" for cell in cells))
    lines += [
        "",
        [Span("Finished games that you played alone and unassisted, by the strongest bot at the table.", "dim")],
    ]
    return [Section("wins", "Your wins", lines), *_dice_sections(history)]
