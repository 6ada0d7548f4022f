"""The ways to go through puzzles, for the screen and for lines of text alike."""

from collections.abc import Sequence
from typing import NamedTuple

from poultry_tui.games import GAMES
from poultry_tui.match.jobs import RunJob, advice
from poultry_tui.match.match import Match
from poultry_tui.match.saves import Saves
from poultry_tui.puzzles import progress
from poultry_tui.puzzles.progress import Mark
from poultry_tui.puzzles.puzzle import Explanation, Puzzle, bundled, explain, own

CLIMB = 100
"""How much higher each puzzle of a streak is rated than the last, while there is one."""


class Run:
    """Puzzles in turn, each once. A streak climbs through them, and ends at the first miss."""

    def __init__(self, store: Saves, puzzles: Sequence[Puzzle], is_streak: bool = False) -> None:
        self.store, self.left, self.is_streak = store, list(puzzles), is_streak
        self.right = self.answered = self._floor = 0
        self.total = len(self.left)

    def next(self) -> Puzzle:
        """Call it only while some are `left`."""
        puzzle = next((each for each in self.left if each.rating >= self._floor), self.left[-1])
        self.left.remove(puzzle)
        self._floor = puzzle.rating + CLIMB if self.is_streak else 0
        return puzzle

    async def answer(self, run_job: RunJob, puzzle: Puzzle, match: Match, move: str) -> Explanation:
        """Raises IllegalMoveError with the reason, and then it does not count."""
        match.game.apply(match.state, move := match.game.tidy(move))
        found = await advice(run_job, match.game, explain, match.state, move, puzzle.answers, puzzle.tempting)
        self.right, self.answered = self.right + found.is_right, self.answered + 1
        if self.is_streak and not found.is_right:
            self.left.clear()
        if found.is_right or puzzle.answers:
            progress.set_mark(self.store, puzzle.id, Mark.SOLVED if found.is_right else Mark.MISSED)
        if self.is_streak and self.right > progress.best_streak(self.store):
            progress.note_streak(self.store, self.right)
        return found

    def standing(self, puzzle: Puzzle) -> str:
        place = f"streak {self.right}" if self.is_streak else f"{self.total - len(self.left)} of {self.total}"
        return f"Rated {puzzle.rating}, {place}" if puzzle.rating else f"Mistake {place}"

    def question(self, puzzle: Puzzle) -> str:
        return f"{'You went wrong here. ' * puzzle.is_own}Find the best move. It is judged before any dice."

    def summary(self) -> str:
        if self.is_streak:
            return f"Your streak was {self.right}, and your best is {progress.best_streak(self.store)}."
        return f"You had {self.right} right of {self.answered}."


class Course(NamedTuple):
    """A way in, as the menu of puzzles offers it."""

    word: str
    """What to type for it."""
    title: str
    note: str
    puzzles: list[Puzzle]

    def run(self, store: Saves) -> Run:
        return Run(store, self.puzzles, self.word == "streak")


def courses(store: Saves) -> list[Course]:
    """A puzzle that has been met comes again only by a choice that says so."""
    marks, best = progress.marks(store), progress.best_streak(store)
    unseen = [puzzle for puzzle in bundled() if puzzle.id not in marks]
    mistakes = [puzzle for puzzle in own(store) if marks.get(puzzle.id) is not Mark.SOLVED]
    missed = [puzzle for puzzle in bundled() if marks.get(puzzle.id) is Mark.MISSED]
    climb = "harder each time, until you miss" if unseen else "through those that you have seen"
    return [
        Course("mistakes", "Your mistakes", f"{len(mistakes) or 'none'} to put right, from your games", mistakes),
        Course("streak", "A streak", climb + (f"; your best is {best}" if best else ""), unseen or bundled()),
        Course("new", "New puzzles", f"{len(unseen) or 'none'} left, the easiest first", unseen),
        Course("missed", "Those you missed", f"{len(missed) or 'none'} to try again", missed),
    ]


def about(puzzle: Puzzle) -> str:
    return f"{GAMES[puzzle.game].title}, {'from your game of ' * puzzle.is_own}{puzzle.record['scenario']['name']}"
