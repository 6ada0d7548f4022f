"""Placing, marching and abandoning on the map. A march picks a source, then a target, then the units."""

from collections.abc import Callable
from functools import partial

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.words import count
from poultry_tui.games.bangar.rules import placing, turn
from poultry_tui.games.bangar.rules.battle import spare_territories
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.quiet import nearest, places_in
from poultry_tui.games.bangar.rules.state import Force, War, WarPhase
from poultry_tui.games.bangar.view.map.shapes import MapGeometry
from poultry_tui.games.bangar.view.marks import Marks
from poultry_tui.games.bangar.view.pickers import JUMP_PROMPT, TerritoryPicker, UnitPicker
from poultry_tui.match.match import ASK_NEXT
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction, arrows, either_way
from poultry_tui.tui.lines import Line, Span, clipped


class MovePicker(TerritoryPicker):
    def __init__(
        self, game: Bangar, geometry: MapGeometry, war: War, suggestion: str, cursor: int, play: Callable[[str], None]
    ) -> None:
        """With no `suggestion` it starts near `cursor`, and Enter alone picks, stays put and ends the turn."""
        super().__init__(game, geometry, war, play)
        self._typed: int | None = None
        """The territory whose id was last typed."""
        self.source: int | None = None
        self.unit_picker: UnitPicker | None = None
        self.routes: dict[int, dict[int, tuple[str, int]]] = {}
        """By source and then by target: the verb of the move, and the most units that may go."""
        for verb, source, target, most in turn.routes(self.board, war) if war.phase is WarPhase.TURN else ():
            self.routes.setdefault(source, {})[target] = verb, most
        self._suggested = [] if suggestion.startswith("muster") else places_in(self.board, suggestion or "end")
        self.cursor = self._suggested[0] if self._suggested else nearest(self.board, cursor, self.choices or [cursor])
        self.resting = suggestion == "end" or not self.choices or self._wins_by_ending
        """Whether the highlight is on ending the turn, and off the map."""
        self._begun = bool(war.attacked or war.reinforced or war.mustered or suggestion == "end")
        """Whether the player has done anything in this turn, if only to move the cursor, or is known to be passing."""
        self._has_steered = self._is_just_picked = False

    @property
    def _wins_by_ending(self) -> bool:
        result = turn.end(self.board, self.war, []).result if self.war.phase is WarPhase.TURN else None
        return result is not None and result.ending in ("goal-taken", "goal-points")

    @property
    def _is_staying(self) -> bool:
        """Whether a source has been picked, and the cursor is still on it."""
        return self.cursor == self.source

    @property
    def choices(self) -> list[int]:
        if self.war.phase is WarPhase.PLACE:
            return placing.sites(self.board, self.war, self.war.turn)
        if self.war.phase is WarPhase.ABANDON:
            return spare_territories(self.war)
        return list(self.routes if self.source is None else self.routes[self.source])

    @property
    def verb(self) -> str:
        if self.source is None:
            return {WarPhase.PLACE: "place", WarPhase.ABANDON: "abandon"}.get(self.war.phase, "")
        return "" if self._is_staying else self.routes[self.source][self.cursor][0]

    @property
    def force(self) -> Force:
        """The units that would march to the cursor."""
        return (self.unit_picker or self._units()).force

    def mark(self, marks: Marks) -> None:
        marks.cursor, marks.source, marks.lit = None if self.resting else self.cursor, self.source, self._lit()
        if self.source is not None and not self._is_staying:
            marks.march = self.war.turn, self.source, self.cursor
            marks.attackers = self.force if self.verb == "attack" else ""
            marks.emptied = self.source if self.force == self.war.units[self.source] else None

    def _lit(self) -> list[int]:
        return [] if self.unit_picker or self.source is None else self.choices

    def actions(self) -> list[KeyAction]:
        if self.is_jumping:
            return self._actions_while_jumping()
        back = KeyAction("back", self._back, "Back")
        if self.unit_picker:
            confirm = KeyAction("choose", self._confirm, self.verb.title())
            return [confirm, *self.unit_picker.actions(), back, *self._feint()]
        moving = [*arrows(self._move, "Move"), *either_way("previous", "next", self._cycle)]
        ending = [KeyAction("end_turn", self._end_turn, "End turn")] if self.war.phase is WarPhase.TURN else []
        if self.resting:
            confirm = KeyAction("choose", partial(self.play, "end"), "End turn")
            return [confirm, *moving, ending[0]._replace(label=""), self._jump_action()]
        if self._is_staying:
            stay = KeyAction("choose", self._stay_put, "Stay put")
            return [stay, *moving, back, ending[0]._replace(label=""), self._jump_action()]
        if self.source is not None:
            confirm = KeyAction("choose", self._choose, self.verb.title())
            return [confirm, *moving, back, ending[0]._replace(label=""), *self._feint(), self._jump_action()]
        confirm = KeyAction("choose", self._choose_by_key, "Abandon" if self.verb == "abandon" else "Pick")
        return [confirm, *moving, *ending, self._jump_action()]

    def _stay_put(self) -> None:
        self.source, self.resting = None, True

    def _feint(self) -> list[KeyAction]:
        """An attack goes straight on to fight, unless it is ordered with the retreat key, which asks first."""
        if self.verb != "attack" or not self.war.units[self.cursor] or self.board.first_clash:
            return []
        if not self.unit_picker and self._units().has_choice:
            return []
        return [KeyAction("retreat", partial(self._confirm, ASK_NEXT), "Feint")]

    def _end_turn(self) -> None:
        """Passing a whole turn needs confirming, as the key may have been meant for the last turn or to hurry bots."""
        if self.source is not None:
            self._stay_put()
            raise IllegalMoveError("You had begun an order. To end the turn without it, confirm End turn below.")
        if not self._begun:
            self.resting = True
            raise IllegalMoveError("You have not moved in this turn. To pass, confirm End turn below.")
        self.play("end")

    def click(self, place: int) -> None:
        self.is_jumping = False
        if self.unit_picker and place == self.cursor:
            self._confirm()
            return
        self.unit_picker = None
        self._steer()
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
        self.cursor = place
        self._steer()

    def _steer(self) -> None:
        self.resting, self._begun, self._has_steered, self._is_just_picked = False, True, True, False

    def _jump_to(self, id_: str = "") -> None:
        super()._jump_to(id_)
        self._typed = self.cursor

    def _move(self, dx: int, dy: int) -> None:
        open_land = [place for place, territory in enumerate(self.board.land) if not territory.closed]
        among = open_land if self.source is None else self.choices
        # The first arrow after picking a source points from the source, wherever the cursor has been put.
        starts = [self.source] if self.source is not None and self._is_just_picked else []
        ends = (self.compass.toward(start, dx, dy, among) for start in (*starts, self.cursor))
        if (place := next((end for end in ends if end != self.source), None)) is not None:
            self._go_to(place)

    def _cycle(self, way: int) -> None:
        if not (self.resting and self.cursor in self.choices):
            super()._cycle(way)
        self._steer()

    def _choose(self) -> None:
        war, id_ = self.war, self.board.land[self.cursor].id
        self._begun = True
        if war.phase is WarPhase.ABANDON:
            self.play(f"abandon {id_}")
        elif war.phase is WarPhase.PLACE:
            self.game.apply(war, f"place {id_} {war.reserves[war.turn][0]}")  # raises the rules' reason if illegal
            self._pick_units()
        elif self.source is not None:
            self._pick_units()
        elif self.cursor in self.routes:
            self.source, self._is_just_picked = self.cursor, True
            if self._suggested[:1] == [self.source]:
                self.cursor = self._suggested[1]
            elif self._has_steered:
                self.cursor = self.choices[0]
        else:
            raise IllegalMoveError(self._why_not())

    def _choose_by_key(self) -> None:
        """With only one target, go straight to the units. A march still takes a second key, so its odds are seen."""
        self._choose()
        # After a typed id the target's id is likely to follow, and its letters would be taken for units.
        if self.source not in (None, self._typed, self.cursor) and len(self.choices) == 1 and self._units().has_choice:
            self._pick_units()

    def _units(self) -> UnitPicker:
        """Only occupied land yields a harvest, so with harvests it suggests placing one unit and leaving one behind."""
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
            canvas.prompt(self._question(), "primary")

    def _question(self) -> Line:
        war, name = self.war, clipped(self.board.land[self.cursor].name, 16)
        if self.is_jumping:
            return JUMP_PROMPT
        if war.phase is WarPhase.ABANDON:
            return "You have no marker left for your prize. Pick another territory to abandon."
        if war.phase is WarPhase.PLACE:
            claiming = war.owners[self.choices[0]] is None
            worth = "each turn you bank its value" if self.board.harvest else "its value is your points"
            task = f"Claim a territory: {worth}" if claiming else "Add to a territory of yours"
            return f"{task}. {count(len(war.reserves[war.turn]), 'unit')} to place."
        if self._is_staying:
            return [f"March from {name}: ", Span("move to a lit neighbour.")]
        if self.source is not None:
            others = ", or pick another lit neighbour" if len(self.choices) > 1 else ""
            source = clipped(self.board.land[self.source].name, 16)
            return [f"{self.verb.title()} {name}", Span(f" from {source}{others}.")]
        if self._wins_by_ending:
            return [Span("Your goal is reached: end your turn to win!", "success", True)]
        verbs = " or ".join(sorted({verb for routes in self.routes.values() for verb, _ in routes.values()}))
        if self.resting:
            return f"End your turn, or move the cursor to {verbs}." if verbs else "That is all for this turn."
        return f"Pick a territory of yours to {verbs} from." if verbs else "Nothing is left to do but end your turn."
