"""The move to highlight when a person is asked for theirs. It does not count as help, and they never wait for it."""

import asyncio
from collections.abc import Callable

from poultry_tui.match.match import Match
from poultry_tui.match.thoughts import Think, bot_move


class Suggestions:
    def __init__(self, match: Match, think: Think) -> None:
        self._match, self._think = match, think
        self._thoughts: set[asyncio.Task[str]] = set()
        """Only the unfinished ones, since a task keeps alive the app that started it."""

    async def within(self, seconds: float, late: Callable[[str], object] = lambda move: None) -> str:
        """A bot's move, or after that time the first legal one. `late` then gets the bot's, unless play has gone on."""
        match, state = self._match, self._match.state

        def pass_on(thought: "asyncio.Task[str]") -> None:
            if not thought.cancelled() and match.state is state:
                late(thought.result())

        self.cancel()
        self._thoughts.add(thought := asyncio.create_task(bot_move(self._think, match)))
        thought.add_done_callback(self._thoughts.discard)
        await asyncio.wait([thought], timeout=seconds)
        if thought.done() and not thought.cancelled():
            return thought.result()
        thought.add_done_callback(pass_on)
        return match.game.legal(state)[0]

    def cancel(self) -> None:
        for thought in self._thoughts:
            thought.cancel()
