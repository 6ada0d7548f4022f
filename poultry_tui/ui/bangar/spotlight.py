"""What the map and the panel point out: the order in hand, a battle, a hint and threats."""

from poultry_tui.games.bangar import battle
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War, WarPhase
from poultry_tui.ui.bangar.marks import Marks, Threat
from poultry_tui.ui.bangar.move_picker import MovePicker
from poultry_tui.ui.bangar.muster_picker import MusterPicker
from poultry_tui.ui.bangar.recent import Clash
from poultry_tui.ui.player_styles import SeatStyles


class Spotlight:
    """It is made afresh for each frame. What is pointed out later has the last word."""

    def __init__(self, board: Board, seat_styles: SeatStyles, war: War, marks: Marks, attention: int) -> None:
        self.board, self.seat_styles, self.war, self.marks = board, seat_styles, war, marks
        self.attention = attention
        """The territory that the map keeps in view and the panel describes."""
        self.attackers: Force = ""
        self.emptied: int | None = None

    def on_muster(self, picker: MusterPicker) -> None:
        self.attention = self.marks.cursor = picker.cursor
        self.marks.lit = dict.fromkeys(picker.kinds, "success")

    def on_order(self, picker: MovePicker) -> None:
        marks = self.marks
        self.attention, marks.source, marks.lit = picker.cursor, picker.source, picker.lit()
        marks.cursor = None if picker.resting else picker.cursor
        if picker.source is not None:
            marks.arrows = [(picker.source, picker.cursor, self.seat_styles.ink(self.war.turn))]
        self.emptied, self.attackers = picker.emptied, picker.force if picker.verb == "attack" else ""

    def on_battle(self, clash: Clash, asking: bool) -> None:
        self.attention = self.marks.cursor = clash.field
        if clash.source is not None and clash.victor is None:
            self.marks.arrows = [(clash.source, clash.field, self.seat_styles.ink(clash.seats[0]))]
        if asking and self.war.phase is WarPhase.DECLARE:
            self.marks.lit = dict.fromkeys(battle.refuges(self.board, self.war), "success")

    def on_hint(self, move: str, clash: Clash | None) -> None:
        index, marks = self.board.index, self.marks
        match move.split():
            case ["attack" | "reinforce" as verb, source, target, force]:
                marks.hint = index[source], index[target]
                self.attackers = force if verb == "attack" else ""
            case ["place" | "muster" | "abandon", place, *_]:
                marks.hint = None, index[place]
            case ["retreat", refuge] if clash:
                marks.hint = clash.field, index[refuge]
            case ["fight" | "lose" | "levy", *_] if clash:
                marks.hint = None, clash.field
        if marks.hint and not clash:
            self.attention = marks.hint[1]

    def on_threats(self, found: list[Threat]) -> None:
        """The worst threat to each territory, and every threat to the one under the cursor."""
        worst = {threat.target: threat for threat in reversed(found)}
        self.marks.threats = [t for t in found if worst[t.target] is t or t.target == self.marks.cursor]
