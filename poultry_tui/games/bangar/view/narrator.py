"""Bangar's `Narrator`: moves for the log, and positions and choices for someone who does not see the map."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.game import Event
from poultry_tui.core.words import count, listed, percent, quoted, suggestion
from poultry_tui.games.bangar.rules import placing, turn
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.odds import battle_odds
from poultry_tui.games.bangar.rules.state import (
    Abandoned,
    Attacked,
    Captured,
    Defended,
    Fell,
    Force,
    Fought,
    Harvested,
    Held,
    Levied,
    Mustered,
    Passed,
    Placed,
    Reinforced,
    Retreated,
    War,
    WarPhase,
    WipedOut,
)
from poultry_tui.games.bangar.view import narration
from poultry_tui.games.bangar.view.marks import is_barren, odds_against, walled_off
from poultry_tui.match.match import Step
from poultry_tui.screens.game_ui import Moment, Narrator
from poultry_tui.tui.lines import Line, Span, clipped, width_of
from poultry_tui.tui.log import LogEntry

LONG_ODDS, SHORT_ODDS = 0.4, 0.85
"""An attack with a lower chance than the first, or a higher than the second, may draw a general's remark."""
RICH = 3
"""The value from which a territory is worth a remark, unless the map has none so rich."""


class BangarNarrator(Narrator[Bangar, War]):
    @property
    def board(self) -> Board:
        return self.game.board

    def narrate(self, step: Step) -> list[LogEntry]:
        war = step.before
        whose_turn = self.seat_styles.who(war.turn), war.round
        entries = [entry for event in step.events if (entry := self._entry(event, war))]
        if war.round:
            entries = [entry._replace(turn=whose_turn) for entry in entries]
        if notice := narration.no_levy_notice(self.board, self.seat_styles, step):
            entries.append(LogEntry([Span(f"  {notice}", "dim")], True, turn=whose_turn, apart=True))
        return entries + self._new_round(step.after) if step.after.round > war.round else entries

    def _new_round(self, war: War) -> list[LogEntry]:
        """The news, if the round opens a season or has the last harvest."""
        board, news = self.board, []
        if (season := board.season(war.round)) > board.season(war.round - 1):
            news.append(f"Season {season} begins: every harvest now counts ×{season}.")
        if board.harvest and war.round == board.max_rounds:
            news.append("This is the last round.")
        return [LogEntry([Span(" ".join(news), "warning", True)])] if news else []

    def _entry(self, event: Event, war: War) -> LogEntry | None:
        """`war` is the position before the move. Each brief is told from the side of the player whose turn it is."""
        board, styles, name, units = self.board, self.seat_styles, self._name, self._units

        def did(seat: int, deed: str, brief: str = "", ink: str = "foreground", minor: bool = False) -> LogEntry:
            return LogEntry([styles.who(seat), Span(f" {deed}.", "dim" if minor else ink)], minor, brief)

        def kept(entry: LogEntry) -> LogEntry:
            """A brief that has a gist is never dropped from a long row."""
            return entry._replace(gist=entry.brief)

        def at(entry: LogEntry, gist: str, place: int) -> LogEntry:
            return entry._replace(gist=f"{gist} {board.land[place].id}")

        def whose(place: int) -> str:
            return name(place) if (owner := war.owners[place]) is None else f"{styles.shape(owner)} {name(place)}"

        match event:
            case Placed(seat, place, force):
                return did(seat, f"placed {units(force)} in {name(place)}")
            case Held(seat, reserve):
                return did(seat, f"held {units(reserve)} in reserve")
            case Mustered(seat, place, force):
                brief = f"mustered {force} in {name(place)}"
                return at(did(seat, f"mustered {units(force)} in {name(place)}", brief), "mustered in", place)
            case Harvested(seat, points, season):
                times = f" ({points // season} ×{season})" if season > 1 else ""
                return did(seat, f"banked a harvest of {points}{times}", f"banked {points}", "success")._replace(
                    detail=True
                )
            case Reinforced(seat, source, target, force):
                deed = f"moved {units(force)} from {name(source)} to {name(target)}"
                return at(did(seat, deed, f"moved {force} to {name(target)}"), f"moved {force} to", target)
            case Attacked(seat, source, target, force, defenders):
                march = f"{name(target)} from {name(source)} with {units(force)}"
                if not defenders:
                    return did(seat, f"marched on {march}", minor=True)
                verb = "charged" if board.first_clash else "attacked"
                return did(seat, f"{verb} {self._fort_of(target)}{march}", f"attacked {whose(target)}")
            case Fought(seats, _, dice, hits):
                sides = (
                    f"{styles.shape(s)} {' '.join(map(str, d))} ({count(h, 'hit')})"
                    for s, d, h in zip(seats, dice, hits, strict=True)
                )
                return LogEntry([Span(f"  Dice: {' against '.join(sides)}.", "dim")], minor=True)
            case Fell(seat, force):
                brief = "lost" if seat == war.turn else "felled"
                return kept(did(seat, f"lost {units(force)}", brief, minor=True))._replace(tally=force)
            case Retreated(seat, field, refuge):
                deed = f"retreated from {name(field)} to {name(refuge)}"
                if seat == war.turn:
                    return at(did(seat, deed, "retreated"), "fled from", field)
                return did(seat, deed, f"drove {styles.whom(seat)} out")
            case Captured(seat, place, loser):
                deed = f"took {name(place)}" + ("" if loser is None else f" from {styles.whom(loser)}")
                if not war.battle:
                    return at(did(seat, f"{deed} without a fight", f"took {whose(place)}", "primary"), "took", place)
                return at(did(seat, deed, "took it", "primary"), "took", place)
            case Defended(seat, place, survivors):
                deed = f"held {name(place)}" if survivors else f"kept {name(place)}, though both forces fell"
                return at(did(seat, deed, "failed", "primary"), "failed at", place)
            case Abandoned(seat, place):
                brief = f"abandoned {name(place)}"
                return at(did(seat, f"{brief}, for want of a marker", brief), "abandoned", place)
            case Levied(seat, place, force):
                deed = f"levied {units(force)} in {name(place)}"
                if seat == war.turn:
                    return kept(did(seat, deed, f"levied {force}"))
                return kept(did(seat, deed, f"let {styles.whom(seat)} levy"))._replace(tally=force)
            case WipedOut(seat):
                brief = "went out" if seat == war.turn else f"wiped {styles.whom(seat)} out"
                return kept(did(seat, "lost the last of an army, and will take no more turns", brief, "error"))
            case Passed(seat):
                return did(seat, "stood still", "stood still")
        return None

    def moments(self, step: Step) -> Iterator[Moment]:
        board = self.board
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
                case Defended(seat, place, survivors) if was_fought and survivors and board.values[place] >= rich:
                    yield step.before.turn, "setback"
                    yield seat, "triumph"

    def verdict(self, state: War) -> str:
        board, war = self.board, state
        assert war.result is not None
        winners, scores, ending = war.result
        if ending == "conquest":
            return f"The last army standing, in round {war.round}."
        goal = board.sides[winners[0]].goal
        side = listed(board.sides[seat].name or self.seat_styles.name(seat) for seat in winners)
        if ending == "goal-taken":
            prizes = listed(map(self._name, goal.take)) if len(goal.take) < 4 else "every goal"
            return f"{side} took {prizes} in round {war.round}."
        if ending == "goal-points":
            points = count(scores[winners[0]], "point")
            return f"{side} reached {points} in round {war.round}, with {goal.points} to win."
        if ending == "outlasted":
            how = "for all" if war.round >= board.max_rounds else "until the war went quiet, after"
            return f"{side} held out {how} {count(war.round, 'round')}."
        when = {
            "all-fell": "when every army had fallen",
            "quiet": f"after {count(board.quiet_rounds, 'quiet round')}",
            "round-limit": f"after all {count(board.max_rounds, 'round')}",
        }[ending]
        if len(winners) > 1:
            return f"Level on points and on the worth of their units {when}."
        if scores.count(max(scores)) > 1:
            worth = board.army.worth(war.on_board(winners[0]))
            return f"Level on points {when}, but with units worth the most: {worth}."
        if any(side.head_start for side in board.sides):
            most = "The most points, with head starts,"
        else:
            most = "The richest harvests" if board.harvest else "The most territory"
        return f"{most} {when}: {count(max(scores), 'point')} to {sorted(scores)[-2]}."

    def position(self, state: War, about: str = "") -> list[Line]:
        board = self.board
        if about:
            places = {land.name.casefold(): n for n, land in enumerate(board.land)} | board.index
            if (place := places.get(about, places.get(about.swapcase(), places.get(about.casefold())))) is None:
                raise PoultryError(f"There is no territory {quoted(about)}; {suggestion(about, places)}")
            levies = [self._units(symbol * n) for symbol, n in board.land[place].levies.items() if n]
            around = (f"  {self._territory(state, other)}." for other in board.land[place].neighbours)
            return [f"{self._territory(state, place)}. Its levy is {listed(levies, 'or')}. Next to it:", *around]
        lines: list[Line] = [self._standings(state), *self._goals(state), *self._regions(state)]
        for seat, reserve in enumerate(state.reserves):
            markers = f"{state.owners.count(seat)} of {board.army.markers} markers"
            lines.append(f"{self.seat_styles.name(seat)}: {markers} used, and {self._units(reserve)} in reserve.")
        for place, land in enumerate(board.land):
            others = listed(board.land[other].id for other in land.neighbours)
            if not land.closed:
                lines.append(f"{self._territory(state, place)}; next to {others}.")
        return lines

    def choices(self, state: War) -> list[Line]:
        board, legal = self.board, self.game.legal(state)
        if state.phase is WarPhase.PLACE:
            sites = (f"{board.land[n].id} ({board.room(state, n)})" for n in placing.sites(board, state, state.turn))
            letters = listed(f"{unit.symbol} for {unit.name}" for unit in board.army.units.values())
            or_hold = " Or hold." if "hold" in legal else ""
            return [
                f"To place: {self._units(state.reserves[state.turn])}. With room: {listed(sites)}.",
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
            sides = f"{self._units(attackers)} against {self._units(defenders)}"
            odds = f"The attack takes it {self._odds(attackers, state, battle.field)} of the time."
            lines.append(f"Battle for {self._fort_of(battle.field)}{board.land[battle.field].name}: {sides}. {odds}")
        return [*lines, f"Choose: {listed(legal, 'or')}."]

    def _standings(self, war: War) -> str:
        points = (self._points(war, seat, score) for seat, score in enumerate(self.game.scores(war)))
        return f"{narration.headline(self.board, war).replace(' ·', ',').capitalize()}: {listed(points)}."

    def _points(self, war: War, seat: int, score: int) -> str:
        board, notes = self.board, []
        if head_start := board.sides[seat].head_start:
            notes.append(f"{head_start} from a head start")
        if coming := turn.next_harvest(board, war, seat):
            notes.append(f"next harvest {coming}")
        return f"{self.seat_styles.name(seat)} {count(score, 'point')}" + (f" ({', '.join(notes)})" if notes else "")

    def _goals(self, war: War) -> list[Line]:
        lines: list[Line] = []
        for seat in range(self.board.players):
            progress = narration.goal_progress(self.board, war, seat)
            parts = [f"{task}, {done} of {needed}" for task, done, needed in progress]
            alias = narration.side_alias(self.board, self.seat_styles, seat)
            if alias or parts:
                who = f"{self.seat_styles.name(seat)}, as {alias}" if alias else self.seat_styles.name(seat)
                lines.append(f"{who}: {'; or '.join(parts) or 'win on points'}.")
        return lines

    def _regions(self, war: War) -> list[Line]:
        board = self.board
        lines: list[Line] = []
        for region in board.regions:
            ids, holder = listed(board.land[p].id for p in region.territories), board.region_holder(war, region)
            who = "nobody" if holder is None else self.seat_styles.whom(holder)
            lines.append(f"The region {region.name} is {ids}, worth {region.bonus} more, held by {who}.")
        return lines

    def _musters(self, war: War) -> list[Line]:
        sites = groupby(turn.muster_options(self.board, war), lambda option: option[0])
        ways = [f"{self.board.land[place].id} with {listed((kind for _, kind in own), 'or')}" for place, own in sites]
        return [f"Before you march, you may muster one unit: {'; '.join(ways)}."] if ways else []

    def _territory(self, war: War, place: int) -> str:
        land, owner = self.board.land[place], war.owners[place]
        held = "closed" if land.closed else "free"
        if owner is not None:
            held = f"held by {self.seat_styles.whom(owner)} with {self._units(war.units[place])}"
        notes = [land.id, land.name, *(["a fort"] if land.fort else []), f"worth {land.value}", held]
        if is_barren(self.board, war, place):
            notes.append("giving no harvest")
        if walls := walled_off(self.game.scenario.data, land.id):
            notes.append(f"walled off from {listed(walls)}")
        return ", ".join(notes)

    def _marches(self, war: War, source: int, routes: list[turn.Route]) -> Line:
        """The marches from a territory, with the chance of each battle if all the units that fit go."""
        land, army, targets = self.board.land, self.board.army, defaultdict(list)
        for verb, _, target, most in routes:
            force, defenders = army.strongest(war.units[source], most), war.units[target]
            odds, fort = "", " in a fort" if land[target].fort else ""
            if verb == "attack" and defenders:
                odds = f" ({self._odds(force, war, target)} against {defenders}{fort})"
            targets[verb].append(land[target].id + odds)
        options = "; ".join(f"{verb} {listed(places, 'or')}" for verb, places in sorted(targets.items()))
        return f"  From {land[source].id}, with {war.units[source]}: {options}."

    def _odds(self, attackers: Force, war: War, field: int) -> str:
        return percent(odds_against(self.board, war, attackers, field).attacker)

    def _units(self, force: Force) -> str:
        return narration.units(self.board.army, force)

    def _fort_of(self, place: int) -> str:
        return "the fort of " if self.board.land[place].fort else ""

    def _name(self, place: int) -> str:
        """A name too long for a line of the log is cut short, and its id then tells it from others."""
        territory = self.board.land[place]
        return territory.name if width_of(territory.name) <= 22 else f"{clipped(territory.name, 18)} ({territory.id})"
