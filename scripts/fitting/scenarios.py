"""Scenarios to practise on: some bundled, and generated maps with a mix of rules, forts, regions and sides."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import cache
from itertools import count

import yaml

from poultry_tui.content import loader
from poultry_tui.content.loader import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.games.bangar.bots.normal import BoardScorer
from poultry_tui.games.bangar.maps.generator import generate
from poultry_tui.games.bangar.rules.game import Bangar

FIRST_MAP = 1_000_000
"""Smaller seeds are left for measuring."""
PLAYERS = (2,) * 20 + (3, 3, 3, 4, 4, 4, 4, 5, 6)
SIDES = (2,) * 16 + (3, 3, 3, 4)
KINDS = {"standard": 5, "harvest war": 5, "published": 5, "mixed": 4, "large": 1, "bundled": 2, "set piece": 38}
"""How often each is drawn."""
BUNDLED = ("cockcrow-keep", "grain-robbery")
VERSIONS = 4
"""The sets of sides that are drawn for the map of a set piece."""
UNITS = {
    "infantry": ("i", 5, 6, 1),
    "pike": ("p", 4, 5, 2),
    "cavalry": ("c", 3, 4, 3),
    "goose": ("g", 2, 3, 4),
    "chick": ("k", 5, 6, 1),
}
"""The symbol, count, die to hit and worth of each. The first three are the standard army."""


def practice(number: int) -> list[Bangar]:
    """Versions of one scenario, the same for the same number."""
    return drawn(Luck(f"fit/kind/{number}").choice(list(Counter(KINDS).elements())), FIRST_MAP + number)


def unseen_set_pieces() -> Iterator[Bangar]:
    """Small set pieces for two, from seeds that the training never uses."""
    games = (drawn("set piece", seed)[0] for seed in range(1, FIRST_MAP))
    return (game for game in games if game.players == 2 and len(game.board.land) <= 14)


def drawn(kind: str, seed: int) -> list[Bangar]:
    """Versions of a scenario of one of the KINDS. One that the loader refuses is drawn again."""
    for attempt in count():
        with suppress(PoultryError):
            return _versions(kind, Luck(f"fit/map/{seed}/{attempt}"), seed)
    raise AssertionError


def _territories(kind: str, players: int, luck: Luck) -> int:
    if kind == "set piece":
        return 2 + 2 * players + luck.below(9 if luck.below(8) else 15)
    fewest, most = {"large": (26, 48), "mixed": (3 + 2 * players, 24)}.get(kind, (9 + 2 * players, 24))
    return fewest + luck.below(most + 1 - fewest)


def _versions(kind: str, luck: Luck, seed: int) -> list[Bangar]:
    players = luck.choice(SIDES if kind == "set piece" else PLAYERS)
    if kind == "standard":
        return [Bangar(_bundled("harvest-war"), players)]
    if kind == "published" and luck.below(2):
        return [Bangar(loader.with_rules(_bundled("bangar"), _rules(kind, luck)), players)]
    if kind == "bundled":
        return [_varied(luck.choice(BUNDLED), luck)]
    data = yaml.load(generate(_territories(kind, players, luck), players, seed), yaml.CSafeLoader)
    data["rules"] = data.get("rules", {}) | _rules(kind, luck)
    if luck.below(4) == 0:
        data["units"] = {
            name: {"symbol": symbol, "count": 1 + luck.below(usual + 2), "hits_on": aim - luck.below(2), "worth": worth}
            for name, (symbol, usual, aim, worth) in list(UNITS.items())[: 3 + luck.below(3)]
        }
    game = Bangar(loader.from_data(data, "generated"), players)
    if kind in ("mixed", "set piece", "large") or luck.below(4) == 0:
        _enrich(data, game, luck)
    if luck.below(6) == 0:
        most = 3 * data["rules"]["max_rounds"] if data["rules"].get("harvest") else 5
        data["head_start"] = {str(players): [luck.below(most) for _ in range(players)]}
    game = Bangar(loader.from_data(data, "generated"), players)
    if kind != "set piece":
        return [game]
    data["players"] = {"min": players, "max": players}
    versions: list[Bangar] = []
    for _ in range(VERSIONS):
        with suppress(PoultryError):
            versions.append(Bangar(loader.from_data(_staged(data, game, luck), "generated"), players))
    if not versions:
        raise PoultryError("No sides suit this map.")
    return versions


@cache
def _bundled(name: str) -> Scenario:
    return Library().load(name)


def _varied(name: str, luck: Luck) -> Bangar:
    """A bundled set piece, with another length and other reserves."""
    data = deepcopy(_bundled(name).data)
    longer = luck.below(5) - 2
    for side in data["sides"]:
        side["army"][luck.choice(list(UNITS)[:3])] += luck.below(3)
        if "points" in side["goal"]:
            side["goal"]["points"] += (longer + luck.below(3) - 1) * side["goal"]["points"] // 9
    data["rules"]["max_rounds"] += longer
    return Bangar(loader.from_data(data, name), len(data["sides"]))


def _staged(data: Data, game: Bangar, luck: Luck) -> Data:
    """The scenario as a set piece. Goals are often made forts, as they are in hand-made ones."""
    sides, territories = _sides(game, luck), dict(data["territories"])
    for side in sides:
        for id_ in side.get("goal", {}).get("take", ()):
            if luck.below(5) < 2:
                territories[id_] = territories[id_] | {"fort": True}
    return data | {"sides": sides, "territories": territories}


def _rules(kind: str, luck: Luck) -> Data:
    switches = ("harvest", "first_clash", "muster", "last_places_first")
    if kind == "harvest war" or (kind == "large" and luck.below(3)):
        season, rounds = luck.choice(((2, 6), (3, 9), (3, 9), (4, 8), (4, 12), (4, 12), (4, 14)))
        return dict.fromkeys(switches, True) | {"season_rounds": season, "max_rounds": rounds}
    if kind in ("published", "large"):
        return {"max_rounds": luck.choice((6, 10, 15, 15, 25, 40))}
    rules: Data = {name: luck.below(5) < 3 for name in switches}
    if kind == "set piece":
        is_ours = luck.below(4) > 0
        rules = {name: is_ours and luck.below(5) < often for name, often in zip(switches, (2, 4, 4, 2), strict=True)}
    return rules | {
        "season_rounds": luck.choice((0, 0, 2, 3, 5)) if rules["harvest"] else 0,
        "levy_on_any_capture": luck.below(10) == 0,
        "markers": luck.choice((4, 6, 11, 11, 11, 11, 11, 11)),
        "quiet_rounds": luck.choice((3, 10, 10, 10, 10, 10)),
        "max_rounds": 3 + luck.below(10) if luck.below(15) else 20,
    }


def _farthest(game: Bangar, places: list[int], start: list[int]) -> list[int]:
    """The places, those farthest from the start first."""
    steps = BoardScorer(game.board).steps_to(start)
    return sorted(places, key=lambda place: -steps[place])


def _patch(game: Bangar, luck: Luck, size: int, taken: set[int]) -> list[int]:
    """Up to that many territories that hang together, and are not taken."""
    land = game.board.land
    patch = [luck.choice([place for place in range(len(land)) if place not in taken])]
    while len(patch) < size and (
        edge := [other for place in patch for other in land[place].neighbours if other not in {*taken, *patch}]
    ):
        patch.append(luck.choice(edge))
    return patch


def _enrich(data: Data, game: Bangar, luck: Luck) -> None:
    """Add forts, walls, regions, and a few territories with unusual values and levies."""
    ids, kinds = list(data["territories"]), [unit.name for unit in game.board.army.units.values()]
    is_roomy, is_barren = luck.below(2), luck.below(8) == 0
    for entry in data["territories"].values():
        entry["value"] = min(4, entry["value"] + luck.below(3)) if is_roomy else entry["value"]
        if is_barren and luck.below(4):
            entry["levies"] = dict.fromkeys(kinds, 0)
    for _ in range(max(0, luck.below(6) - 2)):
        data["territories"][luck.choice(ids)]["fort"] = True
    for _ in range(luck.below(3)):
        data["territories"][luck.choice(ids)]["value"] = luck.choice((1, 1, 5, 6))
    for _ in range(luck.below(3)):
        data["territories"][luck.choice(ids)]["levies"] = {name: luck.below(3) for name in kinds}
    for _ in range(luck.below(1 + len(ids) // 4)):
        place = luck.below(len(ids))
        wall = sorted((ids[place], ids[luck.choice(game.board.land[place].neighbours)]))
        if wall not in data.setdefault("walls", []) and wall not in map(sorted, data.get("links", ())):
            data["walls"].append(wall)
    taken: set[int] = set()
    for number in range(luck.below(1 + len(ids) // 5) * luck.below(2)):
        taken.update(patch := _patch(game, luck, 2 + luck.below(3), taken))
        region = {"territories": [ids[place] for place in patch], "bonus": 1 + luck.below(5)}
        data.setdefault("regions", {})[f"Region {number}"] = region


def _army(game: Bangar, luck: Luck) -> dict[str, int]:
    """Usually near the scenario's own. Otherwise it is mostly of one kind: a horde, or a small band of the best."""
    units = list(game.board.army.units.values())
    if luck.below(3):
        return {unit.name: max(unit is units[0], unit.number - 3 + luck.below(6)) for unit in units}
    most = luck.choice(units)
    size = 3 + luck.below(max(3, 3 * most.hits_on - 6))
    return {unit.name: size if unit is most else luck.below(3) for unit in units}


def _sides(game: Bangar, luck: Luck) -> list[Data]:
    board, sides, taken = game.board, [], set[int]()
    placed, homes = luck.below(8) > 0, []
    for seat in range(game.players):
        army = _army(game, luck)
        reserve = [unit.symbol for unit in board.army.units.values() for _ in range(army[unit.name])]
        free, to_come = len(board.land) - len(taken), game.players - 1 - seat
        size = 1 + max(luck.below(free - to_come) for _ in range(2 - bool(to_come)))
        taken.update(home := _patch(game, luck, min(board.army.markers, size), taken))
        holds, filled = {}, 0.3 + 0.7 * luck.fraction()
        for place in home:
            wanted = sum(luck.fraction() < filled for _ in range(board.values[place]))
            size = min(len(reserve), max(wanted, place == home[0]))
            holds[board.land[place].id] = "".join(reserve.pop(luck.below(len(reserve))) for _ in range(size))
        homes.append(home)
        sides.append({"name": f"Side {seat}", "army": army} | ({"holds": holds} if placed else {}))

    keeper = luck.below(game.players) if luck.below(5) < 3 else None
    prizes = [luck.below(len(board.land)) for _ in range(1 + luck.below(3))]
    for seat, side in enumerate(sides):
        goal: Data = {}
        if seat == keeper:
            goal["outlast"] = True
        if luck.below(5) < (1 if seat == keeper else 3 if keeper is None or board.harvest else 5):
            rival = luck.choice([other for other in range(game.players) if other != seat])
            deep = _farthest(game, homes[rival], homes[seat])[:2]
            chosen = [luck.choice(luck.choice((deep, homes[rival]))) for _ in range(luck.choice((1, 1, 1, 2, 3)))]
            take = chosen if luck.below(5) else prizes
            if not set(take) <= set(homes[seat]):
                goal["take"] = [board.land[place].id for place in dict.fromkeys(take)]
        if luck.below(5) < (1 if goal else 3 if keeper is None else 5):
            seasons = sum(map(board.season, range(1, board.max_rounds + 1)))
            share = min(sum(board.values) / game.players, 24)
            goal["points"] = round(
                share * (seasons * (0.4 + 0.5 * luck.fraction()) if board.harvest else 1.1 + 0.5 * luck.fraction())
            )
        if goal:
            side["goal"] = goal
    return sides
