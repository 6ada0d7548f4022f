"""What Bangar adds to `poultry odds`, `simulate`, `balance` and `show --neighbours`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf

from rich.console import RenderableType
from rich.text import Text

from poultry_tui.content.formats import LARGE, WATER
from poultry_tui.content.rewrite import KeyPath
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import listed, quoted, suggestion
from poultry_tui.games.bangar.rules.board import borders_of, closed_for, rows_of
from poultry_tui.games.bangar.rules.format import MOST_VALUE
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.odds import battle_odds
from poultry_tui.games.bangar.rules.state import Army, Force, War, WarPhase, without
from poultry_tui.simulate.analysis import Analysis, Balancing, OddsTable, TurnKinds, Tweak
from poultry_tui.simulate.tally import ContestTally, FinalMargins

WON_ON_POINTS = ("all-fell", "quiet", "round-limit")
SHADES = "·░▒▓█"
HEATS = ("#4575b4", "#91bfdb", "#fee090", "#fc8d59", "#d73027")


def neighbours(scenario: Scenario) -> Iterator[tuple[str, str, str]]:
    """Each territory's id and name, and the ids to which an army can march from it, which leaves out walls."""
    data = scenario.data
    borders, territories = borders_of(data), data["territories"]
    for id_, entry in territories.items():
        words = " ".join(other for other in territories if other in borders[id_])
        if closed := [str(players) for players in scenario.players if id_ in closed_for(data, players)]:
            words += f"  (closed with {listed(closed, 'or')} players)"
        yield id_, entry.get("name", id_), words


def odds_table(scenario: Scenario, attack: str, defend: str, at: str | None = None) -> OddsTable:
    army = Army(scenario.data)
    attackers, defenders = _force(army, "--attack", attack), _force(army, "--defend", defend)
    heading, in_fort = f"{attackers} against {defenders}", False
    if at is not None:
        territories = scenario.data["territories"]
        id_ = at if at in territories else at.swapcase()
        if id_ not in territories:
            raise PoultryError(f"--at: there is no territory {quoted(at)}; {suggestion(at, territories)}")
        name, in_fort = territories[id_].get("name", id_), territories[id_].get("fort", False)
        heading += f" at {name}, {'a fort' if in_fort else 'no fort'}"
    odds = battle_odds(army, attackers, defenders, in_fort)
    rows = {"attacker wins": odds.attacker, "defender wins": odds.defender, "both fall": odds.neither}
    return OddsTable(heading, rows, odds._asdict())


def _force(army: Army, option: str, typed: str) -> Force:
    symbols = typed if army.units.keys() >= set(typed) else typed.lower()
    if not symbols or not army.units.keys() >= set(symbols):
        known = listed(f"`{unit.symbol}` for {unit.name}" for unit in army.units.values())
        raise PoultryError(f"{option}: {quoted(typed)} is not a force; write one or more of {known}.")
    if len(symbols) > MOST_VALUE:
        raise PoultryError(f"{option}: {len(symbols)} units are past the limit of {MOST_VALUE} in a territory.")
    return army.force(symbols)


def final_margins(game: Bangar, war: War) -> FinalMargins:
    assert war.result is not None
    board, (winners, scores, ending) = game.board, war.result
    if ending in WON_ON_POINTS:
        # The armies' worth breaks a tie, so it counts for less than a point.
        worths = [board.army.worth(war.on_board(seat)) for seat in range(game.players)]
        marks = [score + worth / (1 + max(worths)) for score, worth in zip(scores, worths, strict=True)]
    else:
        # Points could have saved only a loser whom they would have carried to a goal in time.
        goals = [inf if side.goal.points is None else side.goal.points for side in board.sides]
        marks = [-0.5 if seat in winners else min(-1, scores[seat] - goal) for seat, goal in enumerate(goals)]
    return FinalMargins(tuple(marks), tuple(seat for seat in range(game.players) if not war.on_board(seat)))


def tweaks(scenario: Scenario, leader: int, last: int) -> Iterator[Tweak]:
    """A unit more for the last side or fewer for the leader, of the weakest kind or the best, or another length."""
    board = Bangar(scenario, len(scenario.sides)).board
    for seat, step in ((last, 1), (leader, -1)):
        side, trail, written = board.sides[seat], ("sides", str(seat)), scenario.sides[seat].get("army", {})
        name, kinds = side.name or f"seat {seat + 1}", "".join(side.holds.values()) or side.army
        for symbol in dict.fromkeys(board.army.force(kinds)[end] for end in (0, -1)):
            kind = board.army.units[symbol].name
            number = written.get(kind, scenario.data["units"][kind]["count"]) + step
            words = f"1 {kind} {'more' if step > 0 else 'fewer'} for {name}"
            changes: dict[KeyPath, object] = {(*trail, "army", kind): number}
            camps = [p for p, f in side.holds.items() if (len(f) < board.values[p] if step > 0 else symbol in f)]
            if camps:
                camp = max(camps, key=lambda place: len(side.holds[place]))
                force = board.army.force(side.holds[camp] + symbol) if step > 0 else without(side.holds[camp], symbol)
                changes[*trail, "holds", board.land[camp].id] = force
                words += f" in {board.land[camp].name}"
            yield Tweak(words, changes)
    for step, word in ((1, "more"), (-1, "fewer")):
        yield Tweak(f"1 round {word}", {("rules", "max_rounds"): board.max_rounds + step})


def kinds_of_turns(positions: Sequence[War]) -> Iterable[str]:
    """For each turn, whether it threw dice, retook empty land, or did neither. With one attack it cannot do both."""
    kinds: dict[tuple[int, int], str] = {}
    for before, after in pairwise(positions):
        turn = before.round, before.turn
        if before.phase is WarPhase.DICE:
            kinds[turn] = "dice"
        elif before.phase is WarPhase.TURN:
            # Outside a battle, a marker changes hands only when somebody walks into an empty territory.
            if before.owners != after.owners and before.ever_held == after.ever_held:
                kinds[turn] = "retakes"
            kinds.setdefault(turn, "other")
    return kinds.values()


def heat_map(tally: ContestTally) -> Iterator[RenderableType]:
    """The map, with each territory shaded by how often a winner held it at the end."""
    if not tally.held:
        return
    data = tally.contest.scenario.data
    held = {id_: tally.held[id_] / tally.games for id_ in data["territories"]}
    low, high, rows = min(held.values()), max(held.values()), rows_of(data)
    heat = {id_: round((len(SHADES) - 1) * (share - low) / ((high - low) or 1)) for id_, share in held.items()}
    width = max(1, min(4, 76 // len(rows[0])))
    yield Text(f"\nHeld by a winner at the end: from {SHADES[0]} {low:.0%} of games to {SHADES[-1]} {high:.0%}", "bold")
    named = {WATER}
    for row in rows:
        line = Text("  ", no_wrap=True, overflow="crop")
        for id_ in row:
            if id_ == WATER:
                line.append(" " * width)
            else:
                line.append(("" if id_ in named else id_).ljust(width, SHADES[heat[id_]]), HEATS[heat[id_]])
                named.add(id_)
        yield line
    ranked = sorted(held, key=held.__getitem__, reverse=True)
    for title, ids in (("most", ranked[:3]), ("least", ranked[:-4:-1])):
        names = (f"{id_} {data['territories'][id_].get('name', '')}".strip() + f" {held[id_]:.0%}" for id_ in ids)
        yield Text(f"  {title}: {', '.join(names)}")


ANALYSIS = Analysis(
    sections=(heat_map,),
    odds=odds_table,
    turn_kinds=TurnKinds({"dice": "with dice thrown", "retakes": "retakes of empty land"}, kinds_of_turns),
    balancing=Balancing(600, final_margins, largest_head_start=lambda scenario: LARGE, strong="hard", tweaks=tweaks),
    neighbours=neighbours,
)
