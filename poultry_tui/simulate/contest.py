"""Playing a contest's games, in this process or shared among workers. The seats rotate from game to game."""

import atexit
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing, contextmanager, redirect_stderr, suppress
from itertools import islice
from multiprocessing import connection, get_context
from typing import Any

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

MOST_MOVES = 200_000


class WorkerLostError(PoultryError):
    def __init__(self) -> None:
        super().__init__("A worker process was killed, perhaps for lack of memory, so the games were not all played.")


def play_out(game: Game[S], bots: Sequence[Bot[Any, S]], seed: int, most_moves: int) -> list[S]:
    """Every position of a game between our own bots. It has the moves and dice of a `Match`, but is faster."""
    state, throws = game.start(), 0
    positions = [state]
    for moves in range(most_moves):
        if (seat := state.to_move) is not None:
            state = game.advance(state, bots[seat].decide_after(positions, bot_luck(seed, moves)))
        elif state.result is None:
            state = game.land(state, dice_luck(seed, throws).roll(game.dice_due(state)))
            throws += 1
        else:
            break
        positions.append(state)
    return positions


class Referee:
    """Plays a contest's games in this process, with the same bots in each, so that their caches are reused."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.game = game = set_out(contest.scenario, len(contest.players))
        self.analysis = analysis_of(contest.scenario)
        self.bots = {level: bot_for(game, level) for level in contest.players if level not in contest.programs}
        self.external_bots = {
            index: ExternalBot(contest.programs[name])
            for index, name in enumerate(contest.players)
            if name in contest.programs
        }

    def close(self) -> None:
        for external_bot in self.external_bots.values():
            external_bot.close()

    def play(self, number: int) -> ContestGame:
        contest = self.contest
        players = [contest.players[index] for index in contest.order(number)]
        seed = Luck(f"{contest.seed}/game/{number}").below(1 << 63)
        if self.external_bots or contest.records:
            match = self.play_match(number, players, seed)
            positions = [*(step.before for step in match.steps), match.state]
            result, forfeit = match.result, match.forfeit
        else:
            positions = play_out(self.game, [self.bots[player] for player in players], seed, MOST_MOVES)
            result, forfeit = positions[-1].result, None
        state = positions[-1]
        if result is None:
            raise PoultryError(f"Game {number + 1} had not ended at the limit of {MOST_MOVES:,} moves.")
        held = tuple(place for winner in result.winners for place in self.game.holdings(state, winner))
        kinds, balancing = self.analysis.turn_kinds, self.analysis.balancing
        turns = tuple(kinds.of_game(positions)) if kinds else ()
        margins = balancing.margins(self.game, state) if balancing and state.result else None
        return ContestGame(number, result, len(positions) - 1, state.round, held, forfeit, turns, margins)

    def play_match(self, number: int, players: list[str], seed: int) -> Match:
        """A game with its history, which records, feats and external bots need."""
        contest = self.contest
        spec = GameSpec(contest.scenario, seats.seat(players, contest.programs), seed)
        match = spec.new_match()
        controllers: dict[int, Controller] = {}
        for seat, index in enumerate(contest.order(number)):
            if external_bot := self.external_bots.get(index):
                external_bot.start(match, seat)
                controllers[seat] = ExternalPlayer(external_bot, run_inline, stays_running=True)
        runner = Runner(spec, run_inline, external_bots=controllers, match=match)
        # With `run_inline` nothing awaits, so one `send` runs it all. Ctrl-C could break an event loop as it starts.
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
    """The finished games, in order. Each game has a seed of its own, so they do not depend on `jobs`.

    Raises WorkerLostError if a worker process is killed.
    """
    referee = Referee(contest)
    jobs = min(jobs, contest.games)
    if jobs == 1:
        with closing(referee):
            yield from map(referee.play, range(contest.games))
        return
    context = get_context("spawn")  # forking beside a progress bar's thread can deadlock
    batches, (watched, lifeline) = _batches(contest.games, jobs, largest_batch), context.Pipe(duplex=False)
    try:
        with watched, ExitStack() as stack:
            with _spawning():
                pool = stack.enter_context(ProcessPoolExecutor(jobs, context, _start_worker, (contest, watched)))
                stack.enter_context(lifeline)
                # Only a few batches wait at a time, so that memory stays level.
                pending = deque(pool.submit(_play_batch, batch) for batch in islice(batches, 3 * jobs))
            while pending:
                yield from pending.popleft().result()
                pending.extend(pool.submit(_play_batch, batch) for batch in islice(batches, 1))
            pool.shutdown()
    except BrokenProcessPool:
        raise WorkerLostError from None


def _batches(games: int, jobs: int, largest: int) -> Iterator[range]:
    """Small at first, so that slow games show progress, and at the end, so that no worker is left with much."""
    begun = 0
    while begun < games:
        size = min(largest, 1 + min(begun, games - begun) // (16 * jobs))
        yield range(begun, begun + size)
        begun += size


@contextmanager
def _spawning() -> Iterator[None]:
    """Workers are started with Ctrl-C ignored, because it is the parent's to handle."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        # Spawning hands on standard error's file descriptor, and Textual's replacement for it has none.
        stack.enter_context(redirect_stderr(sys.__stderr__))
        yield


_worker: dict[str, Referee] = {}
_between_tasks = threading.Lock()
"""Held by a worker whenever it may be sending a result, since the pool would wait for ever for the rest of one."""


def _start_worker(contest: Contest, watched: Any) -> None:
    _between_tasks.acquire()
    threading.Thread(target=_exit_when_closed, args=(watched,), daemon=True).start()
    _worker["referee"] = referee = Referee(contest)
    atexit.register(referee.close)


def _exit_when_closed(watched: Any) -> None:
    """An executor cannot stop a task that has begun. The pipe closes when the parent gives up, or is killed."""
    connection.wait([watched])
    _between_tasks.acquire(timeout=5)
    os._exit(1)


def _play_batch(numbers: range) -> list[ContestGame]:
    _between_tasks.release()
    try:
        return [_worker["referee"].play(number) for number in numbers]
    finally:
        _between_tasks.acquire()
