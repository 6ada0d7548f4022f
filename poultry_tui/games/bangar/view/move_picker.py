"""Giving an order on the map: pick a territory, then a neighbour, then the units."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.words import count
from poultry_tui.games.bangar.rules import placing, turn
from poultry_tui.games.bangar.rules.battle import spoils_of
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import Army, Force, War, WarPhase, without
from poultry_tui.games.bangar.view.map.shapes import MapGeometry
from poultry_tui.games.bangar.view.marks import JUMP_PROMPT, Compass, Jump
from poultry_tui.match.controllers import ASK_NEXT
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction, arrows, either_way, letters
from poultry_tui.tui.lines import Line, Span, clipped, width_of


# JOINED: Choosing the units for a move.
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


class MovePicker:
    def __init__(
        self, game: Bangar, geometry: MapGeometry, war: War, suggestion: str, cursor: int, play: Callable[[str], None]
    ) -> None:
        self.game, self.board, self.war, self.play = game, game.board, war, play
        self.compass, self.jump = Compass(game.board, geometry.cells), Jump(game.board, self._jump_to)
        self._typed: int | None = None
        """The territory whose id was last typed."""
        self.source: int | None = None
        self.unit_picker: UnitPicker | None = None
        self.routes: dict[int, dict[int, tuple[str, int]]] = {}
        """By source and then by target: the verb of the move, and the most units that may go."""
        for verb, source, target, most in turn.routes(self.board, war) if war.phase is WarPhase.TURN else ():
            self.routes.setdefault(source, {})[target] = verb, most
        verb, *self._suggested = suggestion.split()
        self.cursor = self.board.index[self._suggested[0]] if self._suggested else cursor
        if verb == "muster":  # what follows its territory is no target
            self._suggested = []
        self.resting = verb == "end"
        """Whether the highlight is on ending the turn, and off the map."""
        self._begun = bool(war.attacked or war.reinforced or war.mustered)
        """Whether the player has done anything in this turn, if only to move the cursor."""

    @property
    def choices(self) -> list[int]:
        """The territories that may be picked now."""
        if self.war.phase is WarPhase.PLACE:
            return placing.sites(self.board, self.war, self.war.turn)
        if self.war.phase is WarPhase.ABANDON:
            victor, prize = spoils_of(self.war)
            return [place for place in self.war.territories(victor) if place != prize.field]
        return list(self.routes if self.source is None else self.routes[self.source])

    @property
    def verb(self) -> str:
        if self.source is None:
            return (
                "place" if self.war.phase is WarPhase.PLACE else "abandon" if self.war.phase is WarPhase.ABANDON else ""
            )
        return self.routes[self.source][self.cursor][0]

    @property
    def force(self) -> Force:
        """The units that would march to the cursor."""
        if self.unit_picker:
            return self.unit_picker.force
        return "" if self.source is None else self._units().force

    @property
    def emptied(self) -> int | None:
        """The territory that the march in hand would leave with no units."""
        return self.source if self.source is not None and self.force == self.war.units[self.source] else None

    def lit(self) -> dict[int, str]:
        if self.unit_picker or self.resting:
            return {}
        if self.source is None:
            return dict.fromkeys(self.choices, "dim")
        return {to: "error" if verb == "attack" else "success" for to, (verb, _) in self.routes[self.source].items()}

    def actions(self) -> list[KeyAction]:
        if self.jump.is_open:
            return self.jump.actions()
        back = KeyAction("back", self._back, "Back")
        if self.unit_picker:
            confirm = KeyAction("choose", self._confirm, self.verb.title())
            return [confirm, *self.unit_picker.actions(), back, *self._feint()]
        moving = [*arrows(self._move, "Move"), *either_way("previous", "next", self._cycle)]
        ending = [KeyAction("end_turn", self._end_turn, "End turn")] if self.war.phase is WarPhase.TURN else []
        if self.resting:
            confirm = KeyAction("choose", partial(self.play, "end"), "End turn")
            return [confirm, *moving, ending[0]._replace(label=""), self.jump.opener]
        if self.source is not None:
            confirm = KeyAction("choose", self._choose, self.verb.title())
            return [confirm, *moving, back, ending[0]._replace(label=""), *self._feint(), self.jump.opener]
        confirm = KeyAction("choose", self._choose_by_key, "Abandon" if self.verb == "abandon" else "Pick")
        return [confirm, *moving, *ending, self.jump.opener]

    def _feint(self) -> list[KeyAction]:
        """An attack is taken to mean fight, unless it is ordered with the key for retreat."""
        if self.verb != "attack" or not self.war.units[self.cursor] or self.board.first_clash:
            return []
        if not self.unit_picker and self._units().has_choice:
            return []
        return [KeyAction("retreat", partial(self._confirm, ASK_NEXT), "Feint")]

    def _end_turn(self) -> None:
        """The key may have been meant for the last turn, or to hurry the bots, so alone it never passes this one."""
        if not self._begun:
            self.resting = True
            raise IllegalMoveError("You have not moved in this turn. To pass, confirm End turn below.")
        self.play("end")

    def click(self, place: int) -> None:
        self.jump.close()
        if self.unit_picker and place == self.cursor:
            self._confirm()
            return
        self.unit_picker, self.resting, self._begun = None, False, True
        if self.source is not None and place not in self.choices:
            source, self.source = self.source, None
            if place == source:
                self.cursor = place
                return
        looking = self.verb == "abandon" and place != self.cursor  # abandoning takes a second click
        self.cursor = place
        if place in self.choices and not looking:
            self._choose()

    def _go_to(self, place: int) -> None:
        if self.source is not None and place not in self.choices:
            source, target = self.board.land[self.source].name, self.board.land[place].name
            raise IllegalMoveError(f"You cannot march from {source} to {target} now. Pick a lit neighbour.")
        self.cursor, self.resting, self._begun = place, False, True

    def _jump_to(self, place: int) -> None:
        self._go_to(place)
        self._typed = place

    def _move(self, dx: int, dy: int) -> None:
        open_land = [place for place, territory in enumerate(self.board.land) if not territory.closed]
        among = open_land if self.source is None else self.choices
        self._go_to(self.cursor if self.resting else self.compass.toward(self.cursor, dx, dy, among))

    def _cycle(self, way: int) -> None:
        self.resting, self._begun = False, True
        if choices := self.choices:
            at = choices.index(self.cursor) if self.cursor in choices else -(way > 0)
            self.cursor = choices[(at + way) % len(choices)]

    def _choose(self) -> None:
        board, war, id_ = self.board, self.war, self.board.land[self.cursor].id
        self._begun = True
        if war.phase is WarPhase.ABANDON:
            self.play(f"abandon {id_}")
        elif war.phase is WarPhase.PLACE:
            self.game.apply(war, f"place {id_} {war.reserves[war.turn][0]}")  # raises the rules' reason if illegal
            self._pick_units()
        elif self.source is not None:
            self._pick_units()
        elif self.cursor in self.routes:
            self.source = self.cursor
            suggested = self._suggested[:1] == [id_]
            self.cursor = board.index[self._suggested[1]] if suggested else max(self.choices, key=self._appeal)
        else:
            raise IllegalMoveError(self._why_not())

    def _choose_by_key(self) -> None:
        """With one way to go, the units are asked for at once. A march always waits for a second key, with its odds."""
        self._choose()
        # After a typed id the target's id is likely to follow, and its letters would be taken for units.
        if self.source not in (None, self._typed) and len(self.choices) == 1 and self._units().has_choice:
            self._pick_units()

    def _units(self) -> UnitPicker:
        """A harvest needs a unit in each territory, so there it places one at a time and leaves one behind."""
        board, war = self.board, self.war
        if self.source is None:
            room = board.room(war, self.cursor)
            return UnitPicker(board.army, war.reserves[war.turn], room, 1 if board.harvest else room)
        pool, most = war.units[self.source], self.routes[self.source][self.cursor][1]
        return UnitPicker(board.army, pool, most, max(1, len(pool) - 1) if board.harvest else most)

    def _pick_units(self) -> None:
        self.unit_picker = self._units()
        if not self.unit_picker.has_choice:
            self._confirm()

    def _appeal(self, target: int) -> tuple[bool, int, int]:
        return self.war.owners[target] != self.war.turn, -len(self.war.units[target]), self.board.land[target].value

    def _why_not(self) -> str:
        name = self.board.land[self.cursor].name
        if self.war.owners[self.cursor] != self.war.turn:
            return f"{name} is not yours. Pick the territory to march from first."
        if not self.war.units[self.cursor]:
            return f"{name} has no units to march with."
        return f"You may attack once and reinforce once in a turn, and neither is left from {name}."

    def _back(self) -> None:
        if self.source is not None and (not self.unit_picker or len(self.choices) == 1):
            self.cursor, self.source = self.source, None
        self.unit_picker = None

    def _confirm(self, suffix: str = "") -> None:
        places = [place for place in (self.source, self.cursor) if place is not None]
        self.play(" ".join([self.verb, *(self.board.land[place].id for place in places), self.force]) + suffix)

    def draw_prompt(self, canvas: Canvas) -> None:
        if self.unit_picker:
            name = clipped(self.board.land[self.cursor].name, 16 if len(self.unit_picker.kinds) < 5 else 8)
            lead = f"Place in {name}:" if self.verb == "place" else f"{self.verb.title()} {name} with"
            self.unit_picker.draw(canvas, canvas.write(1, 0, lead, "primary") + 1)
        else:
            canvas.write(1, 0, self._question(), "primary")

    def _question(self) -> Line:
        war, name = self.war, clipped(self.board.land[self.cursor].name, 16)
        if self.jump.is_open:
            return JUMP_PROMPT
        if war.phase is WarPhase.ABANDON:
            return "You have no marker left for your prize. Pick another territory to abandon."
        if war.phase is WarPhase.PLACE:
            claiming = war.owners[self.choices[0]] is None
            worth = "each turn you bank its value" if self.board.harvest else "its value is your points"
            task = f"Claim a territory: {worth}" if claiming else "Add to a territory of yours"
            return f"{task}. {count(len(war.reserves[war.turn]), 'unit')} to place."
        if self.source is not None:
            others = ", or pick another lit neighbour" if len(self.choices) > 1 else ""
            source = clipped(self.board.land[self.source].name, 16)
            return [f"{self.verb.title()} {name}", Span(f" from {source}{others}.")]
        if (result := turn.end(self.board, war, []).result) and result.ending in ("goal-taken", "goal-points"):
            return [Span("Your goal is reached: end your turn to win!", "success", True)]
        verbs = " or ".join(sorted({verb for routes in self.routes.values() for verb, _ in routes.values()}))
        if self.resting:
            return f"End your turn, or move the cursor to {verbs}." if verbs else "That is all for this turn."
        return f"Pick a territory of yours to {verbs} from." if verbs else "Nothing is left to do but end your turn."
