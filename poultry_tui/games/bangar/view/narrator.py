"""Bangar's positions and choices in words, for someone who does not see the map."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, listed, percent, quoted, suggestion
from poultry_tui.games.bangar.rules import placing, turn
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.odds import battle_odds
from poultry_tui.games.bangar.rules.state import Attacked, Captured, Defended, Force, Retreated, War, WarPhase
from poultry_tui.games.bangar.rules.turn import muster_options
from poultry_tui.games.bangar.view import narration
from poultry_tui.games.bangar.view.marks import is_barren, walled_off
from poultry_tui.match.match import Step
from poultry_tui.screens.game_ui import Moment, Narrator
from poultry_tui.tui.lines import Line
from poultry_tui.tui.log import LogEntry

# JOINED: The moments of a war on which a general may remark.
LONG_ODDS, SHORT_ODDS = 0.4, 0.85
RICH = 3
"""The value from which a territory is worth a remark, unless the map has none so rich."""


def moments(board: Board, step: Step) -> Iterator[Moment]:
    rich, was_fought = min(RICH, max(board.values)), step.before.battle and not step.move.startswith("retreat")
    for event in step.events:
        match event:
            case Attacked(seat, _, target, force, defenders) if defenders:
                chance = battle_odds(board.army, force, defenders, board.land[target].fort).attacker
                if chance < LONG_ODDS:
                    yield seat, "gamble"
                elif chance > SHORT_ODDS and len(defenders) == 1:
                    yield seat, "spite"
            case Retreated(seat):
                yield seat, "retreat"
            case Captured(seat, territory, int(loser)) if board.values[territory] >= rich:
                if was_fought:
                    yield seat, "triumph"
                yield loser, "robbed"
            case Defended(seat, territory, survivors) if was_fought and survivors and board.values[territory] >= rich:
                yield step.before.turn, "setback"
                yield seat, "triumph"


class BangarNarrator(Narrator[Bangar, War]):
    def narrate(self, step: Step) -> list[LogEntry]:
        return narration.narrate(self.game.board, self.seat_styles, step)

    def moments(self, step: Step) -> Iterable[Moment]:
        return moments(self.game.board, step)

    def verdict(self, state: War) -> str:
        return narration.verdict(self.game.board, state, self.seat_styles.name)

    def position(self, state: War, about: str = "") -> list[Line]:
        board = self.game.board
        if about:
            places = {land.name.casefold(): n for n, land in enumerate(board.land)} | board.index
            if (place := places.get(about, places.get(about.swapcase(), places.get(about.casefold())))) is None:
                raise PoultryError(f"There is no territory {quoted(about)}; {suggestion(about, places)}")
            levies = [narration.units(board.army, symbol * n) for symbol, n in board.land[place].levies.items() if n]
            around = (f"  {self._territory(state, other)}." for other in board.land[place].neighbours)
            return [f"{self._territory(state, place)}. Its levy is {listed(levies, 'or')}. Next to it:", *around]
        lines: list[Line] = [self._standings(state), *self._goals(state), *self._regions(state)]
        for seat, reserve in enumerate(state.reserves):
            markers = f"{state.owners.count(seat)} of {board.army.markers} markers"
            lines.append(
                f"{self.seat_styles.name(seat)}: {markers} used, and {narration.units(board.army, reserve)} in reserve."
            )
        for place, land in enumerate(board.land):
            others = listed(board.land[other].id for other in land.neighbours)
            if not land.closed:
                lines.append(f"{self._territory(state, place)}; next to {others}.")
        return lines

    def choices(self, state: War) -> list[Line]:
        board, legal = self.game.board, self.game.legal(state)
        if state.phase is WarPhase.PLACE:
            sites = (f"{board.land[n].id} ({board.room(state, n)})" for n in placing.sites(board, state, state.turn))
            letters = listed(f"{unit.symbol} for {unit.name}" for unit in board.army.units.values())
            or_hold = " Or hold." if "hold" in legal else ""
            return [
                f"To place: {narration.units(board.army, state.reserves[state.turn])}. With room: {listed(sites)}.",
                f"Type place, a territory, and a letter for each unit: {letters}.{or_hold}",
            ]
        if state.phase is WarPhase.TURN:
            marches = groupby(turn.routes(board, state), lambda route: route[1])
            lines = [self._marches(state, source, list(routes)) for source, routes in marches]
            how = f"Type a move such as {legal[0]}, or end." if len(legal) > 1 else "Type end."
            barren = [board.land[p].id for p in state.territories(state.turn) if is_barren(board, state, p)]
            warning = [f"Empty, and giving no harvest: {listed(barren)}."] if barren else []
            aims = [] if state.mustered or state.attacked or state.reinforced else self._goals(state)
            return [self._standings(state), *aims, *warning, *self._musters(state), *lines, how]
        lines = []
        if (battle := state.battle) and state.phase is WarPhase.DECLARE:
            attackers, defenders = battle.attackers, state.units[battle.field]
            sides = f"{narration.units(board.army, attackers)} against {narration.units(board.army, defenders)}"
            odds = f"The attack takes it {self._odds(attackers, state, battle.field)} of the time."
            fort = "the fort of " if board.land[battle.field].fort else ""
            lines.append(f"Battle for {fort}{board.land[battle.field].name}: {sides}. {odds}")
        return [*lines, f"Choose: {listed(legal, 'or')}."]

    def _standings(self, war: War) -> str:
        points = (self._points(war, seat, score) for seat, score in enumerate(self.game.scores(war)))
        return f"{narration.headline(self.game.board, war).replace(' ·', ',').capitalize()}: {listed(points)}."

    def _points(self, war: War, seat: int, score: int) -> str:
        board, notes = self.game.board, []
        if head_start := board.sides[seat].head_start:
            notes.append(f"{head_start} from a head start")
        if coming := turn.next_harvest(board, war, seat):
            notes.append(f"next harvest {coming}")
        return f"{self.seat_styles.name(seat)} {count(score, 'point')}" + (f" ({', '.join(notes)})" if notes else "")

    def _goals(self, war: War) -> list[Line]:
        lines: list[Line] = []
        for seat, side in enumerate(self.game.board.sides):
            parts = [
                f"{f'{verb} {what}'.strip()}, {done} of {needed}"
                for verb, what, done, needed in narration.progress(self.game.board, war, seat)
            ]
            alias = side.name not in ("", self.seat_styles.seats[seat].name)
            if alias or parts:
                who = f"{self.seat_styles.name(seat)}, as {side.name}" if alias else self.seat_styles.name(seat)
                lines.append(f"{who}: {'; or '.join(parts) or 'win on points'}.")
        return lines

    def _regions(self, war: War) -> list[Line]:
        board = self.game.board
        lines: list[Line] = []
        for region in board.regions:
            ids, holder = listed(board.land[p].id for p in region.territories), board.region_holder(war, region)
            who = "nobody" if holder is None else self.seat_styles.whom(holder)
            lines.append(f"The region {region.name} is {ids}, worth {region.bonus} more, held by {who}.")
        return lines

    def _musters(self, war: War) -> list[Line]:
        sites = groupby(muster_options(self.game.board, war), lambda option: option[0])
        actions = [
            f"{self.game.board.land[place].id} with {listed((kind for _, kind in options), 'or')}"
            for place, options in sites
        ]
        return [f"Before you march, you may muster one unit: {'; '.join(actions)}."] if actions else []

    def _territory(self, war: War, place: int) -> str:
        land, owner = self.game.board.land[place], war.owners[place]
        held = "closed" if land.closed else "free"
        if owner is not None:
            held = (
                f"held by {self.seat_styles.whom(owner)} with {narration.units(self.game.board.army, war.units[place])}"
            )
        notes = [land.id, land.name, *(["a fort"] if land.fort else []), f"worth {land.value}", held]
        if is_barren(self.game.board, war, place):
            notes.append("giving no harvest")
        if walls := walled_off(self.game.scenario.data, land.id):
            notes.append(f"walled off from {listed(walls)}")
        return ", ".join(notes)

    def _marches(self, war: War, source: int, routes: list[turn.Route]) -> Line:
        """The marches from a territory, with the chance of each battle if all the units that fit go."""
        land, army, targets = self.game.board.land, self.game.board.army, defaultdict(list)
        for verb, _, target, most in routes:
            force, defenders = army.strongest(war.units[source], most), war.units[target]
            odds, fort = "", " in a fort" if land[target].fort else ""
            if verb == "attack" and defenders:
                odds = f" ({self._odds(force, war, target)} against {defenders}{fort})"
            targets[verb].append(land[target].id + odds)
        options = "; ".join(f"{verb} {listed(places, 'or')}" for verb, places in sorted(targets.items()))
        return f"  From {land[source].id}, with {war.units[source]}: {options}."

    def _odds(self, attackers: Force, war: War, field: int) -> str:
        board = self.game.board
        return percent(battle_odds(board.army, attackers, war.units[field], board.land[field].fort).attacker)
