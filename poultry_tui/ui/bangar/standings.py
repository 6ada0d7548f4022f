"""The top of the panel: each army's points, harvest, goal and reserve, as fully as there is room for."""

from collections import Counter
from enum import IntEnum

from poultry_tui.core.words import count
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War, WarPhase
from poultry_tui.games.bangar.turn import next_harvest
from poultry_tui.ui.bangar import goals
from poultry_tui.ui.bangar.landmarks import BARREN, GOAL, is_barren
from poultry_tui.ui.paint.lines import Line, Span, padded, width_of
from poultry_tui.ui.player_styles import SeatStyles


class Detail(IntEnum):
    TIGHT = 0
    """A side goes by its own name, its goal takes one line, and only the mover's reserve is shown."""
    USUAL = 1
    ROOMY = 2


def tallied(force: Force, width: int) -> str:
    kinds = " ".join(f"{number}{symbol}" for symbol, number in Counter(force).items()) or "none"
    return kinds if len(kinds) <= width else f"{len(force)} in all"


def spread(left: Span, right: list[Span], width: int) -> list[Span]:
    """A line with one part at each end. The left is cut short if they do not both fit."""
    return [left._replace(text=padded(left.text, width - width_of(right) - 1) + " "), *right]


class StandingsPanel:
    def __init__(self, board: Board, seat_styles: SeatStyles, war: War, width: int, detail: Detail) -> None:
        self.board, self.seat_styles, self.war, self.width, self.detail = board, seat_styles, war, width, detail

    def lines(self) -> list[Line]:
        lines = self._heading()
        for seat, score in enumerate(self.board.scores(self.war)):
            lines += [self._score(seat, score), *self._side(seat), *self._supplies(seat), *self._barren(seat)]
        return lines

    @property
    def _has_columns(self) -> bool:
        """Whether the heading is free to name a column of reserves and one of markers."""
        return not (self.board.harvest or any(side.name for side in self.board.sides))

    def _heading(self) -> list[Line]:
        board, war = self.board, self.war
        if board.harvest:
            left = goals.rounds_left(board, war)
            clock = Span("the last round", "warning", True) if left == 1 else Span(f"{count(left, 'round')} left")
            columns = [Span("banked next".rjust(self.width), "dim")]
            return [[clock], columns] if left and self.detail else [columns]
        if self.detail is Detail.USUAL and self._has_columns:
            return [[Span(padded(" reserve", self.width - 7) + "markers", "dim")]]
        return []

    def _score(self, seat: int, score: int) -> Line:
        board, war, who = self.board, self.war, self.seat_styles.who(seat)
        out = war.phase is not WarPhase.PLACE and not war.on_board(seat)
        if (name := board.sides[seat].name) and self.detail is Detail.TIGHT:
            who = who._replace(text=f"{self.seat_styles.shape(seat)} {name}")
        points = [Span(f"out {score}" if out else str(score) if board.harvest else f"{score} pts", bold=True)]
        if board.harvest and not out:
            coming = next_harvest(board, war, seat)
            points.append(Span(f" {f'+{coming}' if coming else '':>3}", "success"))
        if width_of([who, *points]) == self.width - 1:  # the name is one column too long
            who = who._replace(text=who.text.replace(" ", "", 1))
        arrow = Span("▸" if seat == war.turn else " ", "primary", True)
        return [arrow, *spread(who._replace(ink="dim") if out else who, points, self.width - 1)]

    def _is_alias(self, seat: int) -> bool:
        """Whether the side has a name that its player does not already go by."""
        return self.board.sides[seat].name not in ("", self.seat_styles.seats[seat].name)

    def _side(self, seat: int) -> list[Line]:
        side, ink = self.board.sides[seat], self.seat_styles.ink(seat)
        parts = goals.progress(self.board, self.war, seat)
        flag = Span(f" {GOAL} ", ink, True)
        if self.detail is Detail.TIGHT and len(parts) > 1:
            return [[flag, " ".join(f"{part.done}/{part.needed}" for part in parts)]]
        lines: list[Line] = [[Span(f" {side.name}", ink)]] if self.detail and self._is_alias(seat) else []
        for verb, what, done, needed in parts:
            figures = [Span(f"{done}/{needed}", "success" if done >= needed else "foreground", True)]
            lines.append([flag, *spread(Span(f"{verb} {what}".strip()), figures, self.width - 3)])
        if side.head_start and self.detail and (self.detail is Detail.ROOMY or self.war.round <= 1):
            lines.append([Span(" head start ", "dim"), str(side.head_start)])
        return lines

    def _supplies(self, seat: int) -> list[Line]:
        markers, reserve = f"{self.war.owners.count(seat)}/{self.board.army.markers}", self.war.reserves[seat]
        if self.detail is Detail.ROOMY:
            return [[Span(" reserve ", "dim"), tallied(reserve, self.width - 9)], [Span(" markers ", "dim"), markers]]
        if self.detail is Detail.TIGHT and seat != self.war.turn:
            return []
        if not self._has_columns:
            lines: list[Line] = [[Span(" reserve ", "dim"), tallied(reserve, self.width - 9)]]
            return (
                lines if self.board.free_markers(self.war, seat) > 0 else [*lines, [Span(" no marker left", "warning")]]
            )
        return [spread(Span(f" {tallied(reserve, self.width - len(markers) - 2)}"), [Span(markers)], self.width)]

    def _barren(self, seat: int) -> list[Line]:
        """Only for the reader's own land, or at a shared keyboard the mover's. The map marks everyone's."""
        people = [
            n for n, sitter in enumerate(self.seat_styles.seats) if sitter.is_human and self.seat_styles.me in (None, n)
        ]
        if seat != (people[0] if len(people) == 1 else self.war.turn):
            return []
        ids = [self.board.land[p].id for p in self.war.territories(seat) if is_barren(self.board, self.war, p)]
        return [[" ", BARREN, Span(f" from {(' ' if len(ids) < 6 else '').join(ids)}", "warning")]] if ids else []
