"""The move to highlight when a person is asked for theirs. It does not count as help, and they never wait for it."""

import asyncio
from collections.abc import Callable

from poultry_tui.match.match import Match
from poultry_tui.match.thoughts import RunJob, bot_move


class Suggestions:
    def __init__(self, match: Match, run_job: RunJob) -> None:
        self._match, self._run_job = match, run_job
        self._jobs: set[asyncio.Task[str]] = set()
        """Only the unfinished ones, since a task keeps alive the app that started it."""

    async def within(self, seconds: float, late: Callable[[str], object] = lambda move: None) -> str:
        """A bot's move, or after that time the first legal one. `late` then gets the bot's, unless play has gone on."""
        match, state = self._match, self._match.state

        def pass_on(job: "asyncio.Task[str]") -> None:
            if not job.cancelled() and match.state is state:
                late(job.result())

        self.cancel()
        self._jobs.add(job := asyncio.create_task(bot_move(self._run_job, match)))
        job.add_done_callback(self._jobs.discard)
        await asyncio.wait([job], timeout=seconds)
        if job.done() and not job.cancelled():
            return job.result()
        job.add_done_callback(pass_on)
        return match.game.legal(state)[0]

    def cancel(self) -> None:
        for job in self._jobs:
            job.cancel()
