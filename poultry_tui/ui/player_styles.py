"""The players, as the screen names and colours them."""

from collections.abc import Sequence

from poultry_tui.core.words import listed
from poultry_tui.match.seats import MOST_NAME, Seat
from poultry_tui.ui.paint.lines import Span, clipped

SHAPES = "●▲■◆★▼✚◐"


class SeatStyles:
    def __init__(self, seats: Sequence[Seat], me: int | None = None) -> None:
        """`me` is the reader's seat, at a table where each player has a screen."""
        self.seats, self.me = seats, me

    def is_you(self, seat: int) -> bool:
        return seat == self.me or self.name(seat) == "You"

    def name(self, seat: int) -> str:
        return clipped(self.seats[seat].name, MOST_NAME)

    def shape(self, seat: int) -> str:
        return SHAPES[self.seats[seat].piece]

    def ink(self, seat: int) -> str:
        return f"player{self.seats[seat].piece}"

    def paper(self, seat: int) -> str:
        return f"realm{self.seats[seat].piece}"

    def who(self, seat: int) -> Span:
        """Lists and the log have little room, so there a general does without the rank."""
        sitter, name = self.seats[seat], self.name(seat)
        if sitter.style and sitter.player in (surname := name.partition(" ")[2]).lower():
            name = surname
        return Span(f"{self.shape(seat)} {name}", self.ink(seat), True)

    def whom(self, seat: int) -> str:
        return "you" if self.is_you(seat) else self.name(seat)

    def whose(self, seat: int) -> str:
        name = self.name(seat)
        return "Your" if self.is_you(seat) else f"{name}'" if name.endswith("s") else f"{name}'s"

    def victory(self, winners: Sequence[int]) -> str:
        names = listed(map(self.name, winners))
        if len(winners) > 1:
            return f"{names} share the win!"
        if self.is_you(winners[0]):
            return "You win!"
        return f"Victory for {names}!" if names.endswith("s") else f"{names} wins!"  # a side's name may be a plural
