"""Choosing the units for a move."""

from functools import partial

from textual.geometry import Region

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.words import count
from poultry_tui.games.bangar.army import Army, Force, without
from poultry_tui.ui.key_actions import KeyAction, either_way, letters
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span, width_of


class UnitPicker:
    """It opens on the strongest units that fit. The first letter that is typed starts afresh, and each adds a unit."""

    def __init__(self, army: Army, pool: Force, most: int, at_first: int) -> None:
        """`most` may go, of whom no more than `at_first` are picked to begin with."""
        self.army, self.pool, self.most = army, pool, most
        self.force = army.strongest(pool, min(most, at_first))
        self.kinds = list(dict.fromkeys(pool))
        self.at = self.kinds.index(self.force[0])
        self._is_default = True

    @property
    def has_choice(self) -> bool:
        return len(self.kinds) > 1 or min(self.most, len(self.pool)) > 1

    def actions(self) -> list[KeyAction]:
        return [
            *either_way("left", "right", self._next_kind, "Kind" if len(self.kinds) > 1 else ""),
            *either_way("previous", "next", self._next_kind),
            KeyAction("up", self._add, "More/fewer"),
            KeyAction("down", self._drop, "More/fewer"),
            *letters(self.army.units, self._type),
        ]

    def _type(self, kind: str) -> None:
        if kind not in self.kinds:
            raise IllegalMoveError(f"There is no {self.army.units[kind].name} to take.")
        if self._is_default:
            self.force = ""
        self.at = self.kinds.index(kind)
        self._add()

    def _next_kind(self, way: int) -> None:
        self.at = (self.at + way) % len(self.kinds)

    def _add(self) -> None:
        """In a full force, the unit takes the place of the weakest of another kind."""
        kind, force = self.kinds[self.at], self.force
        if force.count(kind) == self.pool.count(kind):
            raise IllegalMoveError(f"There is no more {self.army.units[kind].name} to take.")
        if len(force) == self.most:
            if not (others := self.army.weakest_first(force.replace(kind, ""))):
                raise IllegalMoveError(f"There is room for only {count(self.most, 'unit')}.")
            force = without(force, others[0])
        self.force, self._is_default = self.army.force(force + kind), False

    def _drop(self) -> None:
        if self.force == self.kinds[self.at]:
            raise IllegalMoveError("At least one unit must go.")
        self.force, self._is_default = without(self.force, self.kinds[self.at]), False

    def _click(self, at: int, more: bool) -> None:
        self.at = at
        (self._add if more else self._drop)()

    def draw(self, canvas: Canvas, x: int) -> None:
        counts = [f"{self.force.count(kind)}/{self.pool.count(kind)}" for kind in self.kinds]
        names = [self.army.units[kind].name for kind in self.kinds]
        if x + width_of([*names, *counts]) + 6 * len(names) > canvas.width:
            names = self.kinds
        for at, (name, number) in enumerate(zip(names, counts, strict=True)):
            here, going = at == self.at, self.kinds[at] in self.force
            paper, ends = ("selected", "↓↑") if here else (None, "  ")
            words = Span(f" {name} {number} ", "foreground" if going or here else "dim", here, paper)
            end = canvas.write(
                x, 0, [Span(ends[0], "accent", True, paper), words, Span(ends[1], "accent", True, paper)]
            )
            canvas.hot(Region(x, 0, end - x, 1), partial(self._click, at, True))
            canvas.hot(Region(x, 0, 2, 1), partial(self._click, at, False))
            x = end + 1
        if x + width_of(tip := f"or type {' '.join(self.kinds)}") < canvas.width:
            canvas.write(x, 0, tip, "dim")
