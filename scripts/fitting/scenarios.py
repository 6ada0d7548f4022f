"""Scenarios to practise on: some bundled, and generated maps with a mix of rules, forts, regions and sides."""

from collections import Counter
from contextlib import suppress
from copy import deepcopy
from itertools import count

import yaml

from poultry_tui.content import loader
from poultry_tui.content.loader import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data
from poultry_tui.games.bangar.bots.normal import BoardScorer
from poultry_tui.games.bangar.maps.generator import generate
from poultry_tui.games.bangar.rules.game import Bangar

FIRST_MAP = 1_000_000
"""Smaller seeds are left for measuring."""
MOST_TERRITORIES = 24
PLAYERS = (2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4)
SIDES = (2,) * 12 + (3, 3, 3, 4)
KINDS = {"standard": 4, "harvest war": 4, "published": 3, "mixed": 2, "bundled": 4, "set piece": 13}
"""How often each is drawn."""
BUNDLED = ("cockcrow-keep", "cockcrow-keep", "grain-robbery")
VERSIONS = 5
"""The sets of sides that are drawn for the map of a set piece."""
UNITS = {"infantry": ("i", 5, 6, 1), "pike": ("p", 4, 5, 2), "cavalry": ("c", 3, 4, 3)}


def practice(number: int) -> list[Bangar]:
    """Versions of one scenario, the same for the same number. One that the loader refuses is drawn again."""
    kind = Luck(f"fit/kind/{number}").choice(list(Counter(KINDS).elements()))
    for attempt in count():
        with suppress(PoultryError):
            return _drawn(kind, Luck(f"fit/map/{number}/{attempt}"), FIRST_MAP + number)
    raise AssertionError


def _drawn(kind: str, luck: Luck, seed: int) -> list[Bangar]:
    players = luck.choice(SIDES if kind == "set piece" else PLAYERS)
    if kind == "standard":
        return [Bangar(Library().load("harvest-war"), players)]
    if kind == "published" and luck.below(2):
        return [Bangar(loader.with_rules(Library().load("bangar"), _rules(kind, luck)), players)]
    if kind == "bundled":
        return [_varied(luck.choice(BUNDLED), luck)]
    fewest = 3 + 2 * players if kind == "set piece" else 9 + 2 * players
    data = yaml.safe_load(
        generate(fewest + luck.below(MOST_TERRITORIES + 1 - fewest - 4 * (kind == "set piece")), players, seed)
    )
    data["rules"] = _rules(kind, luck)
    if luck.below(5) == 0:
        data["units"] = {
            name: {
                "symbol": symbol,
                "count": 1 + luck.below(number + 2),
                "hits_on": aim - luck.below(2),
                "worth": worth,
            }
            for name, (symbol, number, aim, worth) in UNITS.items()
        }
    plain = Bangar(loader.from_data(data, "generated"), players)
    if kind in ("mixed", "set piece") or luck.below(4) == 0:
        _enrich(data, plain, luck)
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
    return versions or [game]


def _varied(name: str, luck: Luck) -> Bangar:
    """A bundled set piece, with another length and other reserves."""
    data = deepcopy(Library().load(name).data)
    longer = luck.below(5) - 2
    for side in data["sides"]:
        side["army"][luck.choice(list(UNITS))] += luck.below(3)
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
    if kind == "harvest war":
        return dict.fromkeys(switches, True) | {"season_rounds": 4, "max_rounds": luck.choice((8, 12, 12, 12, 14))}
    if kind == "published":
        return {"max_rounds": luck.choice((10, 15, 15, 25, 40))}
    rules: Data = {name: luck.below(5) < 3 for name in switches}
    if kind == "set piece":
        rules |= {"harvest": luck.below(5) < 2, "first_clash": luck.below(5) > 0, "muster": luck.below(4) > 0}
    return rules | {
        "season_rounds": luck.choice((0, 0, 2, 3, 5)) if rules["harvest"] else 0,
        "levy_on_any_capture": luck.below(8) == 0,
        "markers": luck.choice((5, 8, 11, 11, 11, 11)),
        "max_rounds": 5 + luck.below(9) if luck.below(12) else 25,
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
    ids = list(data["territories"])
    for _ in range(luck.below(5)):
        data["territories"][luck.choice(ids)]["fort"] = True
    for _ in range(luck.below(3)):
        data["territories"][luck.choice(ids)]["value"] = luck.choice((1, 1, 5, 6))
    for _ in range(luck.below(3)):
        data["territories"][luck.choice(ids)]["levies"] = {name: luck.below(3) for name in UNITS}
    for _ in range(luck.below(len(ids) // 3)):
        place = luck.below(len(ids))
        wall = sorted((ids[place], ids[luck.choice(game.board.land[place].neighbours)]))
        if wall not in data.setdefault("walls", []) and wall not in map(sorted, data.get("links", ())):
            data["walls"].append(wall)
    taken: set[int] = set()
    for number in range(luck.below(1 + len(ids) // 5)):
        taken.update(patch := _patch(game, luck, 2 + luck.below(3), taken))
        region = {"territories": [ids[place] for place in patch], "bonus": 1 + luck.below(5)}
        data.setdefault("regions", {})[f"Region {number}"] = region


def _sides(game: Bangar, luck: Luck) -> list[Data]:
    board, sides, taken = game.board, [], set[int]()
    placed, homes = luck.below(6) > 0, []
    for seat in range(game.players):
        army = {name: max(1, number - 2 + luck.below(4 + (number > 3))) for name, (_, number, _, _) in UNITS.items()}
        reserve = [UNITS[name][0] for name, number in army.items() for _ in range(number)]
        taken.update(
            home := _patch(
                game, luck, min(board.army.markers, 2 + luck.below(len(board.land) // game.players - 1)), taken
            )
        )
        holds = {}
        for place in home:
            size = min(
                len(reserve),
                luck.below(board.values[place] + 1) + (place == home[0] or luck.below(2)),
                board.values[place],
            )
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
