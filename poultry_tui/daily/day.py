"""One player's part in a day's war: whether it counts, the game to play, and the lines that tell how it went."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from enum import StrEnum
from functools import partial

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.core.words import count
from poultry_tui.daily import attempts
from poultry_tui.daily.war import DailyWar, war_of
from poultry_tui.match.coach import review_of
from poultry_tui.match.jobs import RunJob
from poultry_tui.match.match import Match
from poultry_tui.match.saves import Saves, Slot, StoreError
from poultry_tui.match.seats import seat

HEADING = "Poultry daily war"
PRACTICE = "This is practice: it has other dice, and gives no result or streak."
KEPT_WARS = 8
_wars: dict[date, DailyWar] = {}
"""On a server, all players share them."""


class Stage(StrEnum):
    OPEN = "open"
    BEGUN = "begun"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    CLOSED = "closed"


STAGES = {
    Stage.OPEN: "The first attempt counts. If you leave it, it waits for you. Help marks it as assisted.",
    Stage.BEGUN: "Your attempt is under way, and it counts.",
    Stage.ABANDONED: "Your attempt was deleted before its end. Another is only practice.",
    Stage.CLOSED: "A war counts only on its own day, so this one is practice.",
}


async def made(run_job: RunJob, day: date) -> DailyWar:
    if (war := _wars.get(day)) is None:
        war = _wars[day] = await run_job(partial(war_of, day), quick=True)
        if len(_wars) > KEPT_WARS:
            del _wars[next(iter(_wars))]
    return war


class Day:
    """As the store had it when this was made. Raises StoreError."""

    def __init__(self, war: DailyWar, store: Saves) -> None:
        self.war, self._store, self.seats = war, store, seat(war.players)
        self.attempts = attempts.first_attempts(store)
        self.result = attempts.finished(self.attempts, war.day)
        self.stage = self._stage()
        self.luck_and_skill = attempts.recall_review(store, self.result) if self.result else None

    def _stage(self) -> Stage:
        if (attempt := self.attempts.get(self.war.day)) is None:
            return Stage.OPEN if self.war.day == attempts.today() else Stage.CLOSED
        return Stage.FINISHED if self.result else Stage.BEGUN if self._store.record(attempt.id) else Stage.ABANDONED

    @property
    def rival(self) -> str:
        return self.seats[1 - self.war.seat].name

    @property
    def streak(self) -> int:
        """As it stood when this day's war was over."""
        return attempts.streak(self.attempts, self.war.day)

    def game(self, secret_dice: bool) -> tuple[Match, Slot | None]:
        """The attempt that counts, begun or taken up again, or else a game for practice."""
        war = self.war
        if self.stage is Stage.BEGUN:
            return self._store.load(self.attempts[war.day].id)
        counts = self.stage is Stage.OPEN
        # Secret dice are drawn for each attempt, so that no game under another name can scout them.
        seed = Luck(f"daily/{war.day}/dice").below(1 << 63) if counts and not secret_dice else None
        match = Match(war.scenario, self.seats, seed, attempts.origin_for(war.day))
        match.practice = not counts
        return match, self._store.save(match, None) if counts else None

    def finished_game(self) -> Match | None:
        """None if it has been deleted, or taken back past its end."""
        if self.result:
            with suppress(PoultryError):
                match, _ = self._store.load(self.result.id)
                return match if match.result and not match.practice else None
        return None

    async def review(self, run_job: RunJob, progress: Callable[[float], object] = lambda share: None) -> None:
        """Work out the luck and skill, once. They are kept apart from the game, which may be deleted."""
        if self.result and self.luck_and_skill is None and (match := self.finished_game()):
            found = await review_of(run_job, match, lambda done: progress(done / len(match.steps)))
            self.luck_and_skill = found.luck_and_skill(self.war.seat)
            with suppress(StoreError):
                attempts.remember_review(self._store, self.result, *self.luck_and_skill)

    def lines(self) -> list[str]:
        """To paste to a friend: plain characters, and nothing of the moves or the dice. Empty before the end."""
        if (result := self.result) is None:
            return []
        mine, theirs = result.scores[result.seat], result.scores[1 - result.seat]
        verb = "Lost to" if not result.won else "Beat" if len(result.winners) == 1 else "Drew with"
        if attempts.is_conquest(result):
            why = "the last army standing" if result.won else "wiped out"
        elif not result.margin:
            why = "tie-break: " + {"Beat": "stronger", "Lost to": "weaker", "Drew with": "equal"}[verb] + " army"
        else:
            why = f"{result.margin:+}"
        outcome = f"{verb} {self.rival}, {mine} to {theirs} ({why})"
        lines = [
            f"{HEADING} {self.war.day}: {self.war.twist}",
            f"Resigned to {self.rival}" if attempts.resigned(result) else outcome,
        ]
        if self.luck_and_skill:
            lines.append("Luck {:+}%, skill {:+}%".format(*self.luck_and_skill))
        return [*lines, f"{'Assisted' if result.assisted else 'Unassisted'}. Streak: {count(self.streak, 'day')}"]
