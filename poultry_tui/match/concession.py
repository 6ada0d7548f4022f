"""The bots' offer to concede a game that one person has all but won."""

from contextlib import suppress
from copy import copy
from typing import Any

from poultry_tui.ai.bot import Advisor
from poultry_tui.core.errors import PoultryError
from poultry_tui.match.coach import Contenders, real_chances
from poultry_tui.match.jobs import RunJob, advice
from poultry_tui.match.runner import GameSpec, Runner

CERTAIN = 0.99
EARNED = 0.9
"""The chance between equals must be this high too, or a weak rival would give up before the war was fought."""
TERMS = (
    "If you accept, a strong bot plays your seat to the end at once. It does not count as help. The bot plays only "
    "to win, so play on if you are after a star or a score. If it should lose, you get this position back."
)
TAKEN_BACK = "The bot's play did not win, so it is forgotten. Finish the game yourself."
CONCESSION = "concession"


def _is_won(advisor: Advisor[Any, Any], state: Any, contenders: Contenders) -> bool:
    seat: int = state.to_move
    return advisor.chances(state)[seat] >= EARNED and real_chances(advisor, state, contenders)[0][seat] >= CERTAIN


class Concession:
    def __init__(self, runner: Runner, run_job: RunJob) -> None:
        self._runner, self._match, self._run_job = runner, runner.match, run_job

    async def is_due(self) -> bool:
        """For the person who is to move. In a set piece the coach may take some seconds, the first time."""
        match, state = self._match, self._match.state
        if match.concession_offered or match.lone_person is None or not match.game.may_be_settled(state):
            return False
        # A bot from outside would have to be told of a game that may never count.
        if all(rival.style for seat, rival in enumerate(match.contenders) if seat != match.lone_person):
            with suppress(PoultryError):
                return await advice(self._run_job, match.game, _is_won, state, match.contenders)
        return False

    def offer(self) -> str:
        """Note that it has been made, so that it never is again. Returns its heading."""
        self._match.concession_offered = True
        self._runner.save()
        rivals = [seat.name for seat in self._match.seats if not seat.is_human]
        return f"{rivals[0]} offers to concede" if len(rivals) == 1 else "Your rivals offer to concede"

    async def accept(self) -> bool:
        """Play a copy to its end. If the person wins it, its moves become the game's, and if not nothing changes."""
        match, seat, trial = self._match, self._match.to_move, copy(self._match)
        assert seat is not None
        trial.steps, state = [*match.steps], match.state
        runner = Runner(GameSpec.of(trial), self._run_job, match=trial)
        runner.play_out_for(seat)
        while await runner.step():
            pass
        if not (trial.result and trial.result.winners == (seat,) and match.state is state and not match.result):
            return False
        steps = trial.steps[len(match.steps) :]
        self._runner.adopt(step._replace(made_by=CONCESSION) if step.seat == seat else step for step in steps)
        return True
