"""A puzzle, where puzzles come from, and how an answer is judged."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec

from poultry_tui.ai.bot import Advisor
from poultry_tui.ai.game_bots import bot_for
from poultry_tui.ai.strengths import recipes
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.game import Game
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import percent
from poultry_tui.games import GAMES
from poultry_tui.match import record
from poultry_tui.match.coach import compared
from poultry_tui.match.jobs import RunJob, advice
from poultry_tui.match.match import Match
from poultry_tui.match.past_games import catch_up, past_games
from poultry_tui.match.review import judge
from poultry_tui.match.saves import Saves, StoreError
from poultry_tui.puzzles import progress
from poultry_tui.puzzles.progress import FORMAT, OWN, Mark

NEAR_ENOUGH = 0.03
"""A move that gives away no more of the win than this is right."""
GRADING_TRIES = 4
"""A strength solves a puzzle if it is right this many times running, which is seldom luck."""
MEMO, COLLECTED = "own puzzle ", "puzzles from game "


class Puzzle(msgspec.Struct):
    id: str
    record: Data
    """It stops at the decision."""
    tempting: str
    answers: list[str]
    """The best first. With none, the coach judges each answer as it comes."""
    rating: int = 0
    """The weakest strength that solves it."""
    format: int = FORMAT

    @property
    def game(self) -> str:
        return str(self.record["scenario"]["game"])

    @property
    def is_own(self) -> bool:
        return self.id.startswith(OWN)

    def match(self) -> Match:
        return record.read(json.dumps(self.record), f"puzzle {self.id}")


def puzzle_at(match: Match, number: int, prefix: str = OWN) -> Puzzle:
    """The decision that came after that many moves, with no answers yet. Its record has no seed and no origin."""
    whole = json.loads(record.write(match))
    part = {key: whole[key] for key in ("format", "scenario", "seats")} | {"moves": whole["moves"][:number]}
    digest = blake2b(json.dumps([part["scenario"], part["moves"]]).encode(), digest_size=4).hexdigest()
    return Puzzle(prefix + digest, part | {"result": None}, match.steps[number].move, [])


@cache
def bundled() -> list[Puzzle]:
    """The easiest first. `scripts/mine_puzzles.py` writes the file, in which they share their scenarios."""
    stored = json.loads(files(__package__).joinpath("bundled.json").read_bytes())
    puzzles = msgspec.convert(stored["puzzles"], list[Puzzle])
    for puzzle in puzzles:
        puzzle.record["scenario"] = stored["scenarios"][puzzle.record["scenario"]]
    return puzzles


def own(store: Saves) -> list[Puzzle]:
    """The easiest first. A damaged memo is left out."""
    puzzles = []
    for memo in store.recall_all(MEMO).values():
        with suppress(msgspec.ValidationError, KeyError, TypeError):
            if (puzzle := msgspec.convert(memo, Puzzle)).game in GAMES and puzzle.answers:
                puzzles.append(puzzle)
    return sorted(puzzles, key=lambda puzzle: puzzle.rating)


def grade(game: Game[Any], state: Any, answers: Sequence[str]) -> int:
    strengths = list(recipes(game.scenario))
    for strength in strengths:
        bot = bot_for(game, strength)
        if all(bot.decide(state, Luck(f"grade/{tries}")) in answers for tries in range(GRADING_TRIES)):
            return int(strength)
    return int(strengths[-1]) + 100


def _answers_and_grade(advisor: Advisor[Any, Any], state: Any) -> tuple[list[str], int]:
    answers = [option.move for option in advisor.options_within(state, NEAR_ENOUGH)]
    return answers, grade(advisor.game, state, answers)


async def collect(store: Saves, run_job: RunJob, name: str, tell: Callable[[int], object]) -> None:
    """Make a puzzle of each clear mistake in the player's finished games. `tell` is given how many games are left."""
    await catch_up(store, run_job, name, tell)
    done = store.recall_all(COLLECTED)
    waiting = {id_: past for id_, past in past_games(store).items() if past.mistakes and str(id_) not in done}
    for left, (id_, past) in zip(range(len(waiting), 0, -1), waiting.items(), strict=True):
        tell(left)
        try:
            if store.record(id_):
                await _collect_from(store, run_job, store.load(id_)[0], past.mistakes)
        except StoreError:
            raise
        except PoultryError:
            continue  # a job failed, and is tried again next time
        store.remember(f"{COLLECTED}{id_}", {"format": FORMAT})
    tell(0)


async def _collect_from(store: Saves, run_job: RunJob, match: Match, mistakes: list[int]) -> None:
    for number in mistakes if match.result else ():
        # While armies are placed there are too many good moves for one to be the answer.
        if number < len(match.steps) and (state := match.steps[number].before).round and state.to_move is not None:
            puzzle = puzzle_at(match, number)
            puzzle.answers, puzzle.rating = await advice(run_job, match.game, _answers_and_grade, state)
            if puzzle.tempting not in puzzle.answers:
                store.remember(MEMO + puzzle.id, msgspec.to_builtins(puzzle))
                progress.set_mark(store, puzzle.id, Mark.NEW)


class Explanation(NamedTuple):
    is_right: bool
    better: str
    worse: str
    text: str


def explain(advisor: Advisor[Any, Any], state: Any, move: str, answers: list[str], tempting: str) -> Explanation:
    """A right answer is compared with the tempting move, and a wrong one with the best."""
    choice = None if answers else judge(advisor, state, move)
    is_right = move in answers if answers else move != tempting and not (choice and choice.contrast)
    best = answers[0] if answers else advisor.options(state)[0].move
    better, worse = (move, tempting) if is_right else (best, move)
    high, low = (next(o.chance for o in advisor.options(state, each) if o.move == each) for each in (better, worse))
    figures = f" The chance to win is {percent(high)} against {percent(low)}." if high - low > NEAR_ENOUGH else ""
    contrast = advisor.contrast(state, worse, better)
    if is_right:
        text = f"This {contrast.better}. The tempting move, to {advisor.words(state, worse)}, {contrast.worse}."
    else:
        text = f"Best is to {advisor.words(state, better)}. {compared(contrast, 'the best', 'Yours')}"
    return Explanation(is_right, better, worse, text + figures)
