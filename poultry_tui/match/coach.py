"""The coach during a game of any kind: chances, hints, the tutor and undo."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from poultry_tui.ai.bot import Advisor, Contender, Contrast, Option, log_odds, tilted
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import percent
from poultry_tui.match.jobs import RunJob, advice
from poultry_tui.match.match import OBVIOUS, Match

HINTS = 3
ALIKE = 0.01
"""In log odds: estimates that differ by less than this cannot be told apart."""
BLUNDER, EXACT_BLUNDER = 0.07, 0.045
"""How much of the win a move must give away between equals for the tutor to speak, by an estimate or for certain."""
Contenders = tuple[Contender, ...]


class Counsel(NamedTuple):
    """A move, as the coach speaks of it."""

    move: str
    words: str
    chance: float
    """Against the players who are really there, or if it is exact, against perfect play."""
    exact: bool
    reason: str

    @property
    def figure(self) -> str:
        return f"{self.chance:.1%}" if self.exact else percent(self.chance)


class Verdict(NamedTuple):
    """The coach on a position."""

    chances: tuple[float, ...]
    exact: bool
    moves: list[Counsel]
    """The best first."""
    doubt: str


def counsel_lines(found: Verdict) -> list[str]:
    """For those who type their moves."""
    lines = []
    for each in found.moves:
        about = "" if each.exact or each.figure[0] in "<>" else "about "
        lines.append(f"{each.move}: {about}{each.figure} to win. {each.reason}")
    return [found.doubt, *lines] if found.doubt else lines


def real_chances(advisor: Advisor[Any, Any], state: Any, contenders: Contenders) -> tuple[tuple[float, ...], bool]:
    """Each seat's chance with these players, and whether it is exact. An exact one is for perfect play."""
    chances, exact = advisor.chances(state), advisor.is_exact(state)
    return chances if exact else tilted(chances, advisor.handicaps(state, contenders)), exact


def compared(contrast: Contrast, other: str = "the better move", this: str = "This") -> str:
    return f"{this} {contrast.worse}; {other} {contrast.better}."


def _counsel(advisor: Advisor[Any, Any], state: Any, contenders: Contenders, option: Option, reason: str) -> Counsel:
    chance, exact = option.chance, advisor.is_exact(state, option.move)
    if not (exact or advisor.is_exact(state)):
        # A move changes the mover's share. The rivals divide the rest as they do now.
        rivals = [(share + 1e-12) * (seat != state.to_move) for seat, share in enumerate(advisor.chances(state))]
        shares = [(1 - chance) * share / sum(rivals) if share else chance for share in rivals]
        chance = tilted(shares, advisor.handicaps(state, contenders))[state.to_move]
    return Counsel(option.move, advisor.words(state, option.move), chance, exact, reason)


def verdict(advisor: Advisor[Any, Any], state: Any, contenders: Contenders) -> Verdict:
    """Each move is compared with the best, and the best with the next that is clearly worse."""
    ranked = advisor.options(state) if state.to_move is not None else []
    worse = [option for option in ranked if log_odds(ranked[0].chance) - log_odds(option.chance) > ALIKE]
    moves = []
    for option in ranked[:HINTS]:
        if option in worse:
            reason = compared(advisor.contrast(state, option.move, ranked[0].move), "the best move")
        elif worse:
            contrast = advisor.contrast(state, worse[0].move, option.move)
            reason = f"This {contrast.better}; the next best {contrast.worse}."
        elif len(advisor.game.legal(state)) == 1:
            reason = "There is no other move."
        elif advisor.is_exact(state) and option.chance in (0, 1):
            reason = f"With best play the game is already {'won' if option.chance else 'lost'}."
        else:
            reason = "The coach cannot tell these moves apart." if len(ranked) > 1 else "No other comes near."
        moves.append(_counsel(advisor, state, contenders, option, reason))
    return Verdict(*real_chances(advisor, state, contenders), moves, advisor.doubt)


def _blunder(
    advisor: Advisor[Any, Any], state: Any, contenders: Contenders, move: str
) -> tuple[Counsel, Counsel] | None:
    best, *_ = ranked = advisor.options(state, including=move)
    chosen = next(option for option in ranked if option.move == move)
    if best.chance - chosen.chance < (EXACT_BLUNDER if advisor.exact else BLUNDER):
        return None
    contrast, counsel = advisor.contrast(state, move, best.move), partial(_counsel, advisor, state, contenders)
    return counsel(chosen, contrast.worse), counsel(best, contrast.better)


class Help:
    """Hints, the tutor and undo. Each marks the game as assisted where it reveals something."""

    def __init__(
        self,
        match: Match,
        run_job: RunJob,
        allowed: bool,
        apply: Callable[[Callable[[], None]], None],
        save: Callable[[], None],
    ) -> None:
        """`apply` runs a change to the match through the `Runner`, which saves it and tells its listeners."""
        self.allowed = allowed
        self._match, self._run_job, self._apply, self._save = match, run_job, apply, save
        self._undoing: int | None = None

    def require(self) -> None:
        if not self.allowed:
            raise PoultryError("Hints and undo are off at a table. There is a review after the game.")

    def mark(self) -> None:
        """It is saved before the help is given, so that quitting cannot shake it off."""
        if not (self._match.assisted or self._match.result):
            self._match.mark_assisted()
            self._save()

    async def hint(self) -> Verdict:
        self.require()
        self.mark()
        return await advice(self._run_job, self._match.game, verdict, self._match.state, self._match.contenders)

    async def blunder(self, move: str) -> tuple[Counsel, Counsel] | None:
        """If the move is one: it and the best move, each with its clause of the `Contrast` for a reason."""
        self.require()
        match = self._match
        with suppress(PoultryError):
            if found := await advice(self._run_job, match.game, _blunder, match.state, match.contenders, move):
                self.mark()
                return found
        return None

    @property
    def undo_is_free(self) -> bool:
        """Whether the last choice was a person's, so that taking it back reveals nothing."""
        last = self._match.last_choice()
        return last is not None and last.seat is not None and self._match.seats[last.seat].is_human

    @property
    def can_undo(self) -> bool:
        alone = self._match.lone_person is not None
        return self.allowed and (self.undo_is_free or (alone and bool(self._match.steps)))

    def undo(self, seat: int | None = None) -> None:
        """Take back that seat's last move, by default that of the last person to move. Raises PoultryError."""
        self.require()
        match = self._match
        if seat is None:
            # A run of undos stays with one person, so that it stops at another's move.
            choices = (step for step in reversed(match.steps) if step.made_by != OBVIOUS)
            movers = (step.seat for step in choices if step.seat is not None)
            last = next((mover for mover in movers if match.seats[mover].is_human), None)
            seat = last if self._undoing is None else self._undoing
        self._apply(partial(match.undo, seat))
        self._undoing = seat

    def end_run_of_undos(self) -> None:
        self._undoing = None
