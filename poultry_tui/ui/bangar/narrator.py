"""Bangar's positions and choices in words, for someone who does not see the map."""

from collections import defaultdict
from itertools import groupby

from poultry_tui.ai.bangar.odds import battle_odds
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, listed, percent, quoted, suggestion
from poultry_tui.games.bangar import placing, turn
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import Phase, War
from poultry_tui.match.match import Step
from poultry_tui.ui.bangar import narration
from poultry_tui.ui.paint.lines import Line
from poultry_tui.ui.view import Narrator
from poultry_tui.ui.widgets.log import Entry


class BangarNarrator(Narrator[Bangar, War]):
    def narrate(self, step: Step) -> list[Entry]:
        return narration.narrate(self.game.board, self.cast, step)

    def verdict(self, state: War) -> str:
        return narration.verdict(self.game.board, state)

    def position(self, state: War, about: str = "") -> list[Line]:
        board = self.game.board
        if about:
            places = {word: n for n, land in enumerate(board.land) for word in (land.name.casefold(), land.id)}
            if (place := places.get(about, places.get(about.upper(), places.get(about.casefold())))) is None:
                raise PoultryError(f"There is no territory {quoted(about)}; {suggestion(about, places)}")
            levies = [narration.units(board.army, symbol * n) for symbol, n in board.land[place].levies.items() if n]
            around = (f"  {self._territory(state, other)}." for other in board.land[place].neighbours)
            return [f"{self._territory(state, place)}. Its levy is {listed(levies, 'or')}. Next to it:", *around]
        lines: list[Line] = [self._standings(state)]
        for seat, reserve in enumerate(state.reserves):
            markers = f"{state.owners.count(seat)} of {board.army.markers} markers"
            lines.append(
                f"{self.cast.name(seat)}: {markers} used, and {narration.units(board.army, reserve)} in reserve."
            )
        for place, land in enumerate(board.land):
            others = listed(board.land[other].id for other in land.neighbours)
            if not land.closed:
                lines.append(f"{self._territory(state, place)}; next to {others}.")
        return lines

    def choices(self, state: War) -> list[Line]:
        board, legal = self.game.board, self.game.legal(state)
        if state.phase is Phase.PLACE:
            sites = (f"{board.land[n].id} ({board.room(state, n)})" for n in placing.sites(board, state, state.turn))
            letters = listed(f"{unit.symbol} for {unit.name}" for unit in board.army.units.values())
            or_hold = " Or hold." if "hold" in legal else ""
            return [
                f"To place: {narration.units(board.army, state.reserves[state.turn])}. With room: {listed(sites)}.",
                f"Type place, a territory, and a letter for each unit: {letters}.{or_hold}",
            ]
        if state.phase is Phase.TURN:
            marches = groupby(turn.routes(board, state), lambda route: route[1])
            lines = [self._marches(state, source, list(routes)) for source, routes in marches]
            how = (
                f"Type a move such as {next(move for move in legal if move != 'end')}, or end."
                if lines
                else "Type end."
            )
            return [self._standings(state), *lines, how]
        lines = []
        if (battle := state.battle) and state.phase is Phase.DECLARE:
            attackers, defenders = battle.attackers, state.units[battle.field]
            sides = f"{narration.units(board.army, attackers)} against {narration.units(board.army, defenders)}"
            odds = f"The attack takes it {self._odds(attackers, defenders)} of the time."
            lines.append(f"Battle for {board.land[battle.field].name}: {sides}. {odds}")
        return [*lines, f"Choose: {listed(legal, 'or')}."]

    def _standings(self, war: War) -> str:
        points = (f"{self.cast.name(n)} {count(score, 'point')}" for n, score in enumerate(self.game.scores(war)))
        return f"{narration.headline(self.game.board, war).replace(' ·', ',').capitalize()}: {listed(points)}."

    def _territory(self, war: War, place: int) -> str:
        land, owner = self.game.board.land[place], war.owners[place]
        held = "closed" if land.closed else "free"
        if owner is not None:
            held = f"held by {self.cast.whom(owner)} with {narration.units(self.game.board.army, war.units[place])}"
        return f"{land.id}, {land.name}, worth {land.value}, {held}"

    def _marches(self, war: War, source: int, routes: list[turn.Route]) -> Line:
        """The marches from a territory, with the chance of each battle if all the units that fit go."""
        land, army, targets = self.game.board.land, self.game.board.army, defaultdict(list)
        for verb, _, target, most in routes:
            force, defenders = army.strongest(war.units[source], most), war.units[target]
            odds = f" ({self._odds(force, defenders)} against {defenders})" if verb == "attack" and defenders else ""
            targets[verb].append(land[target].id + odds)
        options = "; ".join(f"{verb} {listed(places, 'or')}" for verb, places in sorted(targets.items()))
        return f"  From {land[source].id}, with {war.units[source]}: {options}."

    def _odds(self, attackers: Force, defenders: Force) -> str:
        return percent(battle_odds(self.game.board.army, attackers, defenders).attacker)
