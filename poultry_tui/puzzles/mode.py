"""Puzzles as a mode: their part in Stats, and their form in lines of text."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import listed
from poultry_tui.match.saves import Saves, StoreError
from poultry_tui.plain.session import Commentary, Plain
from poultry_tui.puzzles import progress
from poultry_tui.puzzles.flow import Run, about, courses
from poultry_tui.puzzles.puzzle import collect
from poultry_tui.puzzles.screen import PuzzlesScreen
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.mode_ui import ModeUI

LEAD_UP = 3
"""How many of the moves before a puzzle are told."""
HELP = "Type a move, or its first letters. Or type board, board and a name, moves, rules or quit."


class PuzzlesUI(ModeUI):
    def summary(self, store: Saves) -> Sequence[str]:
        solved = progress.solved(store)
        return [f"{solved} solved, best streak {progress.best_streak(store)}" if solved else "None solved yet"]

    def screen(self, subject: Any = None) -> BaseScreen:
        return PuzzlesScreen()

    async def in_lines(self, plain: Plain, subject: Any = None) -> None:
        user = plain.user
        await collect(user.store, user.run_job, user.name, plain.tell_of_reviews())
        with suppress(EOFError):
            while True:
                open_ = {course.word: course for course in courses(user.store) if course.puzzles}
                plain.say(*(f"{word}: {course.title}; {course.note}." for word, course in open_.items()))
                usual = next(iter(open_))
                typed = (
                    await plain.ask(f"Puzzles [{usual}]:", f"Type {listed([*open_, 'quit'], 'or')}.")
                ).lower() or usual
                if course := next((each for word, each in open_.items() if word.startswith(typed)), None):
                    run = course.run(user.store)
                    while run.left:
                        await _put(plain, run)
                    plain.say(run.summary())
                else:
                    plain.say(f"Type {listed([*open_, 'quit'], 'or')}.")


async def _put(plain: Plain, run: Run) -> None:
    """Put the run's next puzzle, until it is answered."""
    match = (puzzle := run.next()).match()
    state, commentary = match.state, Commentary(plain.say, plain.user, match)
    narrator = commentary.narrator
    plain.say("", f"{about(puzzle)}. {run.standing(puzzle)}.", *narrator.position(state))
    plain.say(*(entry.line for step in match.steps[-LEAD_UP:] for entry in narrator.narrate(step)))
    plain.say(*narrator.choices(state), run.question(puzzle))
    while True:
        typed = await plain.ask(f"{commentary.seat_styles.whose(state.to_move)} move:", HELP)
        try:
            if (answer := commentary.answer(typed) if typed else [HELP]) is None:
                found = await run.answer(plain.user.run_job, puzzle, match, match.whole_move(typed))
                plain.say(f"{'Right' if found.is_right else 'Not that'}. {found.text}")
                return
            plain.say(*answer)
        except StoreError:
            raise
        except PoultryError as error:
            plain.say(str(error))
