"""The race as it is to be drawn: where each square falls, and the markings that every kind of track shares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from poultry_tui.games.chicken.game import Chicken
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.player_styles import SeatStyles


def jump_sign(start: int, end: int) -> Span:
    return Span("»", "success", True) if end > start else Span("«", "error", True)


def jump_list(game: Chicken) -> Line:
    signs = ((start, jump_sign(start, end), end) for start, end in sorted(game.jumps.items()))
    return [Span(f"{start}{sign.text}{end} ", sign.ink) for start, sign, end in signs]


def legend(game: Chicken, seat_styles: SeatStyles) -> list[Span | str]:
    """The jumps and the head starts, if there are any."""
    line: list[Span | str] = [Span(" Jumps: ", "dim"), *jump_list(game)] if game.jumps else []
    if any(head_starts := game.scenario.head_start(game.players)):
        given = [
            Span(f"{seat_styles.shape(seat)} {n} ", seat_styles.ink(seat)) for seat, n in enumerate(head_starts) if n
        ]
        line += [Span(" Head start: ", "dim"), *given]
    return line


@dataclass(frozen=True)
class Course:
    game: Chicken
    seat_styles: SeatStyles
    scores: Sequence[int]
    turn: int
    stake: int | None
    last_turns: Mapping[int, Span]
    left: int
    """The column of the first square on show."""
    step: float
    """The columns from one square to the next."""
    shown: range

    def x(self, square: int) -> int:
        """A square's column, or that of the nearest square on show."""
        return self.left + round((max(self.shown[0], min(square, self.shown[-1])) - self.shown[0]) * self.step)

    def stake_of(self, seat: int) -> int | None:
        return self.stake if seat == self.turn and self.stake != self.scores[seat] else None

    def out_of_sight(self, seat: int) -> str:
        """An arrow towards a piece that is off the stretch on show, and nothing for any other."""
        square = min(self.scores[seat], self.game.target)
        return "◂" if square < self.shown[0] else "▸" if square > self.shown[-1] else ""

    def note(self, seat: int) -> Span:
        """What stands beside a score: the squares at stake, or else how the player's last turn went."""
        if (stake := self.stake_of(seat)) is None:
            return self.last_turns.get(seat, Span(""))
        gain = stake - self.scores[seat]
        return Span(f"{gain:+}", "error" if gain < 0 else "success")

    def draw_name(self, canvas: Canvas, x: int, y: int, seat: int, width: int) -> None:
        canvas.write(x, y, "▸" if seat == self.turn else "", "primary", bold=True)
        canvas.write(x + 2, y, [self.seat_styles.who(seat)._replace(bold=seat == self.turn)], width=width)

    def draw_scale(self, canvas: Canvas, y: int) -> None:
        target, every = self.game.target, 1 if self.step >= 4 else 5 if self.step >= 1.5 else 10
        for square in self.shown:
            if square == target or (square % every == 0 and (target - square) * self.step >= 4):
                canvas.write(self.x(square) - 1, y, f" {square} ", "primary" if square == target else "dim")

    def draw_trail(self, canvas: Canvas, y: int, seat: int, ink: str) -> None:
        """The way that a piece has come, dotted where it was given, and the way that it stands to go."""
        score, stake = self.scores[seat], self.stake_of(seat)
        head_start = min(score, self.game.scenario.head_start(self.game.players)[seat])
        canvas.stamp(self.left, y, "━" * (self.x(score) - self.left), ink)
        canvas.stamp(self.left, y, "┄" * (self.x(head_start) - self.left), ink)
        if stake is not None:
            start, end = sorted((self.x(score), self.x(stake)))
            canvas.stamp(start, y, "╍" * (end - start), self.seat_styles.ink(seat))
        for start, end in self.game.jumps.items():
            if start in self.shown:
                canvas.write(self.x(start), y, [jump_sign(start, end)])
        if stake is not None:
            canvas.write(self.x(stake), y, "○", self.seat_styles.ink(seat), bold=True)

    def draw_overview(self, canvas: Canvas) -> None:
        """The whole track in the top row, with the stretch on show picked out."""
        room, target = len(self.shown), self.game.target

        def x(square: int) -> int:
            return self.left + min(square, target) * (room - 1) // target

        canvas.stamp(self.left - 1, 0, f"┤{'┈' * room}├", "line")
        canvas.stamp(x(self.shown[0]), 0, "━" * (x(self.shown[-1]) - x(self.shown[0]) + 1), "dim")
        for seat in sorted(range(self.game.players), key=lambda seat: seat == self.turn):
            canvas.write(x(self.scores[seat]), 0, self.seat_styles.shape(seat), self.seat_styles.ink(seat))
