"""Which puzzles a player has met and solved. The menu reads this, so it imports no rules.

Each puzzle has a memo of its own, so that two windows, or two accounts that are linked, lose nothing.
"""

from enum import StrEnum

from poultry_tui.core.words import count
from poultry_tui.match.saves import Saves

MARK, STREAK, FORMAT = "puzzle mark ", "puzzle streak ", 1
OWN = "own-"
"""What the id of a puzzle from the player's own game starts with."""


class Mark(StrEnum):
    NEW = "new"
    MISSED = "missed"
    SOLVED = "solved"


def marks(store: Saves) -> dict[str, Mark]:
    """By the puzzle's id. A bundled puzzle has none until it is answered."""
    memos = {id_: memo.get("mark") for id_, memo in store.recall_all(MARK).items() if isinstance(memo, dict)}
    return {id_: Mark(mark) for id_, mark in memos.items() if mark in tuple(Mark)}


def set_mark(store: Saves, id_: str, mark: Mark) -> None:
    """A puzzle that has been solved stays so."""
    if marks(store).get(id_) is not Mark.SOLVED:
        store.remember(MARK + id_, {"format": FORMAT, "mark": mark})


def best_streak(store: Saves) -> int:
    return max((int(length) for length in store.recall_all(STREAK) if length.isdecimal()), default=0)


def note_streak(store: Saves, length: int) -> None:
    store.remember(f"{STREAK}{length}", {"format": FORMAT})


def solved(store: Saves) -> int:
    return sum(mark is Mark.SOLVED for mark in marks(store).values())


def menu_note(store: Saves) -> tuple[str, bool]:
    if waiting := sum(id_.startswith(OWN) and mark is not Mark.SOLVED for id_, mark in marks(store).items()):
        return f"{count(waiting, 'mistake')} to put right", False
    return f"{done} solved" if (done := solved(store)) else "find the best move", False
