"""What each territory shows at a point in a war."""

from collections.abc import Collection

from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War
from poultry_tui.ui.bangar.figures import kinds
from poultry_tui.ui.bangar.landmarks import BARREN, LINK, VALUE, badges, fixed_badges
from poultry_tui.ui.bangar.map.labels import Label, Owner
from poultry_tui.ui.paint.lines import Span, width_of
from poultry_tui.ui.player_styles import SeatStyles

WIDEST_LABEL = 10


class Holdings:
    def __init__(self, board: Board, seat_styles: SeatStyles, linked: Collection[str]) -> None:
        self.board, self.seat_styles, self._linked = board, seat_styles, linked
        names = frozenset(territory.name for territory in board.land)
        self._bare = [Label(t.id, t.name, names, t.value, t.closed, t.fort) for t in board.land]
        self.widths = tuple(map(self._width, range(len(board.land))))
        """The columns that each label needs for its two rows: the sign with its badges, and the fullest army."""

    def _width(self, place: int) -> int:
        territory = self.board.land[place]
        sign = [Span(f"{territory.id}{VALUE}{territory.value}"), *fixed_badges(self.board, self.seat_styles, place)]
        if self.board.harvest:
            sign.append(BARREN)
        if territory.id in self._linked:
            sign.append(Span(LINK))
        return max(4, territory.value + 2, min(WIDEST_LABEL, width_of(sign)))

    def labels(self, war: War, flash: int | None) -> list[Label]:
        seat_styles, looks = self.seat_styles, kinds(self.board.army)
        owners = {
            seat: Owner(seat_styles.shape(seat), seat_styles.ink(seat), seat_styles.paper(seat))
            for seat in range(self.board.players)
        }
        return [
            label._replace(
                badges=tuple(badges(self.board, seat_styles, war, place)),
                owner=None if seat is None else owners[seat],
                units=tuple((symbol, looks[symbol]) for symbol in force),
                flash=place == flash,
            )
            for place, (label, seat, force) in enumerate(zip(self._bare, war.owners, war.units, strict=True))
        ]
