"""A war of the march as an ordinary scenario, made from an effect, a flock and a seed. Also what it leaves behind."""

from collections import Counter
from copy import deepcopy
from functools import lru_cache
from itertools import combinations, cycle
from pathlib import Path
from typing import NamedTuple

from poultry_tui.content.loader import Library, check_file, from_data
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.games.bangar.maps.generator import add_shires, add_walls, generate
from poultry_tui.games.bangar.rules.board import borders_of
from poultry_tui.games.bangar.rules.format import MOST_OF_A_KIND, MOST_VALUE
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import Fell
from poultry_tui.match.match import Match

GAME = "bangar"
HOME_VALUE, HELD_VALUE = 4, 3
"""Every side starts on land of the same worth, whatever the generator dealt there."""
APART = 3
"""The borders between two homes: any nearer leaves no front, and any further makes a siege too long."""
TERRITORIES, MOST_LANDS = range(6, 17), 6
Borders = dict[str, set[str]]


def within(number: int, least: int, most: int) -> int:
    """Effects add up, so their sum may be outside what a scenario allows."""
    return max(least, min(most, number))


@lru_cache(maxsize=64)
def _land(territories: int, seed: int) -> Data:
    text = generate(territories, 2, seed)
    data = check_file(Path("march.yaml"), Library().find, text.encode()).playable().data
    return {key: data[key] for key in ("game", "name", "map", "territories", "links") if key in data}


def _distances(borders: Borders, start: str) -> dict[str, int]:
    found, queue = {start: 0}, [start]
    for place in queue:
        for other in sorted(borders[place] - found.keys()):
            found[other] = found[place] + 1
            queue.append(other)
    return found


def _realms(borders: Borders, sizes: list[int], luck: Luck) -> list[list[str]]:
    """The territories that each side starts in: its home first, and then outwards, each side taking one in turn."""
    far = {place: _distances(borders, place) for place in borders}

    def grown(homes: list[str]) -> list[list[str]]:
        realms, free = [[home] for home in homes], set(borders) - set(homes)
        for size in range(1, max(sizes)):
            for realm, wanted in zip(realms, sizes, strict=True):
                if size < wanted and (near := free & set().union(*(borders[place] for place in realm))):
                    realm.append(min(near, key=lambda place: (far[realm[0]][place], len(borders[place]), place)))
                    free.remove(realm[-1])
        return realms

    def faults(realms: list[list[str]]) -> tuple[int, int, int]:
        apart = sum(abs(far[one[0]][other[0]] - APART) for one, other in combinations(realms, 2))
        commons = set(borders).difference(*realms)
        in_reach = [sum(bool(borders[place].intersection(realm)) for place in commons) for realm in realms]
        return -sum(map(len, realms)), apart, max(in_reach) - min(in_reach)

    return min((grown(list(homes)) for homes in combinations(luck.shuffled(sorted(borders)), len(sizes))), key=faults)


def _deployed(data: Data, army: dict[str, int], realm: list[str]) -> dict[str, str]:
    """The birds are dealt round the realm, the best first. Those that do not fit stay in reserve."""
    units, holds = data["units"], dict.fromkeys(realm, "")
    places = cycle(realm)
    spaces = sum(data["territories"][place]["value"] for place in realm)
    for kind in sorted(Counter(army).elements(), key=lambda kind: units[kind]["hits_on"])[:spaces]:
        place = next(place for place in places if len(holds[place]) < data["territories"][place]["value"])
        holds[place] += units[kind]["symbol"]
    return holds


def armies(terms: Data, effect: Data, flock: dict[str, int]) -> list[dict[str, int]]:
    """The player's, and then each rival's. None is empty."""
    counts = [Counter(flock) + Counter(effect["you"]["birds"]), +Counter(effect["rival"]["birds"])]
    mine, theirs = (
        {kind: min(army[kind], MOST_OF_A_KIND) for kind in terms["units"] if army[kind]}
        or {next(iter(terms["prices"])): 1}
        for army in counts
    )
    return [mine, *[theirs] * (1 + effect["three_way"])]


def hits_on(terms: Data, effect: Data, kind: str) -> int:
    return within(terms["units"][kind]["hits_on"] - effect["aim"].get(kind, 0), 1, 6)


def _home_value(side: Data) -> int:
    """A home of 1 could be attacked by only one bird."""
    return within(HOME_VALUE + side["room"], 2, MOST_VALUE)


def room(effect: Data) -> int:
    """How many of the player's birds can start on the land."""
    side = effect["you"]
    return _home_value(side) + HELD_VALUE * (within(side["lands"], 1, MOST_LANDS) - 1)


def rounds_of(effect: Data) -> int:
    return within(effect["rounds"], 1, 100)


def head_starts(effect: Data) -> list[int]:
    """By seat. A rival has none where its points cannot win."""
    is_moot = (effect["rival"]["outlasts"] or effect["you"]["outlasts"]) and not effect["rival"]["haul"]
    lead = (0 if is_moot else effect["rival"]["head_start"]) - effect["you"]["head_start"]
    return [max(0, -lead), *[max(0, lead)] * (1 + effect["three_way"])]


def haul_of(effect: Data, side: str) -> int:
    """The points with which that side wins, or 0."""
    length = max(0, effect["season_rounds"]) or rounds_of(effect)
    return max(0, int(effect[side]["haul"])) * sum(1 + round_ // length for round_ in range(rounds_of(effect)))


def war(terms: Data, effect: Data, flock: dict[str, int], seed: int, kind: str, names: list[str]) -> Scenario:
    """`effect` has every key. `names` are those of the sides, the player's first."""
    luck, sides = Luck(f"{seed}/war"), [effect["you"], *[effect["rival"]] * (len(names) - 1)]
    data = deepcopy(_land(within(effect["territories"], TERRITORIES[0], TERRITORIES[-1]), seed))
    data["name"] = f"{kind} at {data['name'].removeprefix('Isle of ')}"
    if effect["walls"]:
        add_walls(data, luck)
    if effect["shires"]:
        add_shires(data, luck)
    borders, forces = borders_of(data), armies(terms, effect, flock)
    realms = _realms(borders, [within(side["lands"], 1, MOST_LANDS) for side in sides], luck)
    data["units"] = {
        kind: unit | {"count": 0, "hits_on": hits_on(terms, effect, kind)}
        for kind, unit in terms["units"].items()
        if any(kind in army for army in forces)
    }
    _set_values(data, effect, realms, sides)
    data["sides"] = []
    for seat, (side, realm) in enumerate(zip(sides, realms, strict=True)):
        foe, foe_home = (sides[1], realms[1][0]) if seat == 0 else (sides[0], realms[0][0])
        far = _distances(borders, foe_home)
        posts = sorted(realm, key=lambda place: (not (foe["storms"] and place == realm[0]), far[place]))
        for place in posts[: max(0, side["forts"])]:
            data["territories"][place]["fort"] = True
        if side["shire"] > 0:
            data.setdefault("regions", {})[f"{data['territories'][realm[0]]['name']} shire"] = {
                "territories": realm[:2],
                "bonus": side["shire"],
            }
        haul = haul_of(effect, "rival" if seat else "you")
        goal = {"take": side["storms"] and [foe_home], "points": haul, "outlast": side["outlasts"]}
        army, holds = forces[seat], _deployed(data, forces[seat], posts)
        data["sides"].append({"name": names[seat], "army": army, "holds": holds, "goal": _set_only(goal)})
    data["head_start"] = {len(sides): head_starts(effect)}
    data["rules"] = dict.fromkeys(("harvest", "first_clash", "muster"), True) | {
        "markers": len(borders),
        "max_rounds": rounds_of(effect),
        "season_rounds": max(0, effect["season_rounds"]),
        "levy_on_any_capture": effect["easy_levies"],
    }
    return from_data(data, terms["name"])


def _set_only(entries: Data) -> Data:
    return {key: value for key, value in entries.items() if value}


def _set_values(data: Data, effect: Data, realms: list[list[str]], sides: list[Data]) -> None:
    """A bird can be levied where the land's value is more than its worth."""
    values = {place: land["value"] + effect["commons"] for place, land in data["territories"].items()}
    for realm, side in zip(realms, sides, strict=True):
        values |= dict.fromkeys(realm, HELD_VALUE) | {realm[0]: _home_value(side)}
    for place, land in data["territories"].items():
        land["value"] = value = within(values[place], 1, MOST_VALUE)
        most = {kind: value + effect["levies"] - unit["worth"] for kind, unit in data["units"].items()}
        land["levies"] = {kind: within(number, 0, value) for kind, number in most.items()}


def race(terms: Data) -> Scenario:
    rules = {"target": terms["race"]["target"], "equal_turns": True}
    return from_data({"game": "chicken", "name": "A race for grain", "players": 2, "rules": rules}, terms["name"])


class Takings(NamedTuple):
    """What a war has given and cost the player, who has the first seat."""

    harvest: int
    fallen: dict[str, int]
    """By kind: the birds that fell, and are still in reserve."""


def takings(match: Match, moves: int | None = None) -> Takings:
    """So far, or after that many moves. An early win also reaps the rounds that were left, so that it costs nothing."""
    if not isinstance(match.game, Bangar):
        return Takings(0, {})
    board, steps = match.game.board, match.steps[:moves]
    state = steps[-1].after if steps else match.game.start()
    events = (event for step in steps for event in step.events)
    fell = Counter("".join(event.force for event in events if isinstance(event, Fell) and event.seat == 0))
    harvest = state.banked[0]
    if state.result and 0 in state.result.winners:
        reaped = sum(step.seat == 0 and step.move == "end" for step in steps)
        harvest += board.land_points(state)[0] * sum(map(board.season, range(reaped + 1, board.max_rounds + 1)))
    fallen = fell & Counter(state.reserves[0])
    return Takings(harvest, {board.army.units[symbol].name: number for symbol, number in fallen.items()})


def earned(match: Match) -> Data:
    return {"format": 1, **takings(match)._asdict()}
