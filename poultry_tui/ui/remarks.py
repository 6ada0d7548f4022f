"""What the generals say, and when. It follows from the moves alone, so a replay or an undo needs nothing stored."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from poultry_tui.content.generals import General, general_of
from poultry_tui.core.luck import Luck
from poultry_tui.match.match import Match, Step
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.player_styles import SeatStyles

QUIET_ROUNDS = 2
"""After a remark, nobody makes another until this many rounds later."""
Moment = tuple[int, str]
"""A seat, and one of the `MOMENTS` of a general's file."""


class Remark(NamedTuple):
    seat: int
    general: General
    text: str

    def line(self, seat_styles: SeatStyles) -> Line:
        return [seat_styles.who(self.seat), ": ", Span(f"“{self.text}”", "accent")]


def generals_in(match: Match) -> dict[int, General]:
    """By seat. One whose file has gone plays on in silence."""
    return {n: general for n, seat in enumerate(match.seats) if seat.style and (general := general_of(seat.player))}


class Remarks:
    def __init__(self, match: Match, moments: Callable[[Step], Iterable[Moment]]) -> None:
        """`moments` gives those that only the game can tell."""
        self._match, self._moments, self.generals = match, moments, generals_in(match)
        self._said: dict[int, Remark] = {}
        """By the index of the move that drew each."""
        self._heard = 0

    def after(self, index: int) -> Remark | None:
        """Moves that were skipped, as by a resume, are caught up on. Going back forgets what was said since."""
        if not self.generals:
            return None
        for skipped in range(self._heard, index):
            self.after(skipped)
        steps, self._heard = self._match.steps, index + 1
        self._said = {earlier: remark for earlier, remark in self._said.items() if earlier < index}
        step, last = steps[index], max(self._said, default=None)
        if step.after.result or (last is not None and step.after.round < steps[last].after.round + QUIET_ROUNDS):
            return None
        greeting = [(step.seat, "start")] if last is None and step.seat is not None and step.before.round <= 1 else []
        for seat, moment in (*greeting, *self._moments(step), *self._changes_of_lead(index)):
            if remark := self._unsaid(seat, moment):
                self._said[index] = remark
                return remark
        return None

    def _changes_of_lead(self, index: int) -> Iterator[Moment]:
        """Only from the end of one round to the end of the next, when everyone has had as many turns."""
        steps = self._match.steps
        if not 1 < (round_ := steps[index].before.round) < steps[index].after.round:
            return
        opening = next((step.after for step in steps if step.after.round == round_), steps[index].before)
        old, new = self._leader(opening), self._leader(steps[index].after)
        if new is not None and new != old:
            yield new, "lead"
            if old is not None:
                yield old, "robbed"

    def _leader(self, state: object) -> int | None:
        scores = self._match.game.scores(state)
        return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None

    def _unsaid(self, seat: int, moment: str) -> Remark | None:
        if (general := self.generals.get(seat)) is None:
            return None
        said = {remark.text for remark in self._said.values()}
        unsaid = [text for text in general.remarks.get(moment, ()) if text not in said]
        return _one_of(unsaid, self._match, seat, general)


def last_word(match: Match) -> Remark | None:
    """A winner's, if one of the generals has won."""
    winners = match.result.winners if match.result else ()
    for seat, general in sorted(generals_in(match).items(), key=lambda sitter: sitter[0] not in winners):
        if remark := _one_of(general.remarks.get("win" if seat in winners else "loss", []), match, seat, general):
            return remark
    return None


def _one_of(texts: list[str], match: Match, seat: int, general: General) -> Remark | None:
    return Remark(seat, general, Luck(f"{match.seed}/remark/{texts[0]}").choice(texts)) if texts else None
