"""Bots against bots, with the seats rotated from game to game."""

import atexit
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing, contextmanager, redirect_stderr, suppress
from functools import partial
from itertools import islice
from multiprocessing import connection, get_context
from typing import Any, TypeVar

from poultry_tui.ai.bot import Bot
from poultry_tui.ai.game_bots import bot_for
from poultry_tui.content.files import write_atomically
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.game import Game, S
from poultry_tui.core.luck import Luck, bot_luck, dice_luck
from poultry_tui.games import set_out
from poultry_tui.match import record, seats
from poultry_tui.match.concurrency import run_inline
from poultry_tui.match.controllers import Controller, ExternalPlayer
from poultry_tui.match.external_bot import ExternalBot
from poultry_tui.match.match import Match
from poultry_tui.match.runner import GameSpec, Runner
from poultry_tui.simulate.analysis import analysis_of
from poultry_tui.simulate.tally import Contest, ContestGame


# JOINED: A game between our own bots at full speed: the moves and dice of a `Match`, without its events.
def play_out(
    game: Game[S], bots: Sequence[Bot[Any, S]], seed: int, most_moves: int, watch: Callable[[S], None] | None = None
) -> tuple[S, int]:
    """The last position, and the number of moves. `watch` is shown every position, from first to last."""
    state, throws, positions = game.start(), 0, []
    for moves in range(most_moves):
        positions.append(state)
        if watch:
            watch(state)
        if (seat := state.to_move) is not None:
            state = game.advance(state, bots[seat].decide_after(positions, bot_luck(seed, moves)))
        elif state.result is None:
            state = game.land(state, dice_luck(seed, throws).roll(game.dice_due(state)))
            throws += 1
        else:
            return state, moves
    return state, most_moves


# JOINED: Tasks shared among worker processes, which can be stopped at once and whose loss is reported.
Task = TypeVar("Task")
Done = TypeVar("Done")


class WorkerLostError(PoultryError):
    def __init__(self) -> None:
        super().__init__("A worker process was killed, perhaps for lack of memory, so the games were not all played.")


def in_workers(
    work: Callable[[Task], Done], tasks: Iterator[Task], jobs: int, prepare: Callable[[], None]
) -> Generator[Done, None, None]:
    """The results in order. Each worker calls `prepare` first. Raises WorkerLostError."""
    context = get_context("spawn")  # forking beside a progress bar's thread can deadlock
    watched, lifeline = context.Pipe(duplex=False)
    try:
        with watched, ExitStack() as stack:
            with _spawning():
                pool = stack.enter_context(ProcessPoolExecutor(jobs, context, _start, (prepare, watched)))
                stack.enter_context(lifeline)
                # Only a few tasks wait at a time, so that memory stays level.
                pending = deque(pool.submit(_run, work, task) for task in islice(tasks, 3 * jobs))
            while pending:
                yield pending.popleft().result()
                pending.extend(pool.submit(_run, work, task) for task in islice(tasks, 1))
            pool.shutdown()
    except BrokenProcessPool:
        raise WorkerLostError from None


@contextmanager
def _spawning() -> Iterator[None]:
    """Workers are started with Ctrl-C ignored, because it is the parent's to handle."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        # Spawning hands on standard error's file descriptor, and a running app's stand-in has none.
        stack.enter_context(redirect_stderr(sys.__stderr__))
        yield


_between_tasks = threading.Lock()
"""Held by a worker whenever it may be sending a result, since the pool would wait for ever for the rest of one."""


def _start(prepare: Callable[[], None], watched: Any) -> None:
    _between_tasks.acquire()
    threading.Thread(target=_exit_when_closed, args=(watched,), daemon=True).start()
    prepare()


def _exit_when_closed(watched: Any) -> None:
    """An executor cannot stop a task that has begun. The pipe closes when the parent gives up, or is killed."""
    connection.wait([watched])
    _between_tasks.acquire(timeout=5)
    os._exit(1)


def _run(work: Callable[[Task], Done], task: Task) -> Done:
    _between_tasks.release()
    try:
        return work(task)
    finally:
        _between_tasks.acquire()


MOST_MOVES = 200_000


class Referee:
    """Plays a contest's games in this process, keeping the bots so that what they have worked out is kept too."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.game = game = set_out(contest.scenario, len(contest.players))
        self.analysis = analysis_of(contest.scenario)
        self.bots = {level: bot_for(game, level) for level in contest.players if level not in contest.programs}
        self.outsiders = {
            index: ExternalBot(contest.programs[name])
            for index, name in enumerate(contest.players)
            if name in contest.programs
        }

    def close(self) -> None:
        for external_bot in self.outsiders.values():
            external_bot.close()

    def play(self, number: int) -> ContestGame:
        contest = self.contest
        players = [contest.players[index] for index in contest.order(number)]
        seed = Luck(f"{contest.seed}/game/{number}").below(1 << 63)
        if self.outsiders or contest.records:
            match = self.play_match(number, players, seed)
            state, result, moves, forfeit = match.state, match.result, len(match.steps), match.forfeit
            positions = [*(step.before for step in match.steps), state]
        else:
            bots, positions = [self.bots[player] for player in players], []
            state, moves = play_out(self.game, bots, seed, MOST_MOVES, positions.append)
            result, forfeit = state.result, None
        if result is None:
            raise PoultryError(f"Game {number + 1} had not ended at the limit of {MOST_MOVES:,} moves.")
        held = tuple(place for winner in result.winners for place in self.game.holdings(state, winner))
        kinds, balancing = self.analysis.turn_kinds, self.analysis.balancing
        turns = tuple(kinds.of_game(positions)) if kinds else ()
        standings = balancing.standings(self.game, state) if balancing and state.result else None
        return ContestGame(number, result, moves, state.round, held, forfeit, turns, standings)

    def play_match(self, number: int, players: list[str], seed: int) -> Match:
        """A game with its history, which records, feats and bots from outside need."""
        contest = self.contest
        spec = GameSpec(contest.scenario, seats.seat(players, contest.programs), seed)
        match = spec.new_match()
        external_bots: dict[int, Controller] = {}
        for seat, index in enumerate(contest.order(number)):
            if external_bot := self.outsiders.get(index):
                external_bot.start(match, seat)
                external_bots[seat] = ExternalPlayer(external_bot, run_inline, stays_running=True)
        runner = Runner(spec, run_inline, external_bots=external_bots, match=match)
        # Bots that think inline never wait, so this needs no event loop, which Ctrl-C could catch half made.
        with suppress(StopIteration):
            _play_to_the_end(runner).send(None)
        if match.result is None:
            return match
        runner.close()
        if contest.records:
            name = f"game-{number + 1:0{len(str(contest.games))}}.json"
            write_atomically(contest.records / name, record.write(match))
        return match


async def _play_to_the_end(runner: Runner) -> None:
    while len(runner.match.steps) < MOST_MOVES and await runner.step():
        pass


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play(contest: Contest, jobs: int, largest_batch: int = 500) -> Generator[ContestGame, None, None]:
    """The outcomes in order. Each game has a seed of its own, so they do not depend on `jobs`.

    Raises WorkerLostError if a worker process is killed.
    """
    referee = Referee(contest)
    jobs = min(jobs, contest.games)
    if jobs == 1:
        with closing(referee):
            yield from map(referee.play, range(contest.games))
        return
    batches = _batches(contest.games, jobs, largest_batch)
    with closing(in_workers(_play_batch, batches, jobs, partial(_start_worker, contest))) as played:
        for outcomes in played:
            yield from outcomes


def _batches(games: int, jobs: int, largest: int) -> Iterator[range]:
    """Small at first, so that slow games show progress, and at the end, so that no worker is left with much."""
    begun = 0
    while begun < games:
        size = min(largest, 1 + min(begun, games - begun) // (16 * jobs))
        yield range(begun, begun + size)
        begun += size


_worker: dict[str, Referee] = {}


def _start_worker(contest: Contest) -> None:
    _worker["referee"] = referee = Referee(contest)
    atexit.register(referee.close)


def _play_batch(numbers: range) -> list[ContestGame]:
    return [_worker["referee"].play(number) for number in numbers]
