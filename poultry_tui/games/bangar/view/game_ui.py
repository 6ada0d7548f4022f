"""Bangar's `GameUI`: what set-up and the game screen need of it."""

from collections.abc import Sequence
from functools import cache, partial

from poultry_tui.content.loader import Library, with_rules
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import count, listed
from poultry_tui.games.bangar.maps.generator import CORNERS, generate, is_generated, usual_territories
from poultry_tui.games.bangar.rules.board import rows_of
from poultry_tui.games.bangar.rules.format import BangarFormat
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.view.board_view import BangarView
from poultry_tui.games.bangar.view.manual import manual
from poultry_tui.games.bangar.view.map.overlay import MapPicture
from poultry_tui.games.bangar.view.narrator import BangarNarrator
from poultry_tui.match.seats import Seat
from poultry_tui.screens.game_ui import GameUI, HouseRule, RuleSet
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.user import UserContext

QUICK_ROUNDS = 15
# The title and explanation of each `RuleSet`.
PUBLISHED = "published", "The most land at the end of the war wins."
HARVEST_WAR = "Harvest War", "Ours: bank your occupied land each turn."
ITS_OWN = "its own", "Ours, as its author has mixed them."


@cache
def _bundled() -> tuple[Scenario, Scenario]:
    return Library().load("bangar"), Library().load("harvest-war")


def _harvest_rules(scenario: Scenario) -> Data:
    """The scenario's values for the rules in which a Harvest War differs from the standard game, bar the length."""
    standard, harvest_war = _bundled()
    keys = [key for key, value in harvest_war.rules.items() if value != standard.rules[key] and key != "max_rounds"]
    return {key: scenario.rules[key] for key in keys}


def rules_name(scenario: Scenario) -> tuple[str, str]:
    standard, harvest_war = _bundled()
    if scenario.sides:
        return ITS_OWN[0], "Ours: a set piece keeps its author's rules."
    if _harvest_rules(scenario) == _harvest_rules(standard):
        return PUBLISHED
    return HARVEST_WAR if _harvest_rules(scenario) == _harvest_rules(harvest_war) else ITS_OWN


def rule_sets(scenario: Scenario) -> list[RuleSet]:
    """A set piece has only its own, since its goals and armies are measured against its own rules and length."""
    standard, harvest_war = _bundled()
    written = RuleSet(*rules_name(scenario), scenario)
    if scenario.sides:
        return [written]
    others = (
        (PUBLISHED, standard, _harvest_rules(standard)),
        (HARVEST_WAR, harvest_war, _harvest_rules(harvest_war) | {"max_rounds": harvest_war.rules["max_rounds"]}),
    )
    # Head starts that balance one rule set would unbalance another. The two bundled scenarios each have their own.
    level = Scenario({key: value for key, value in scenario.data.items() if key != "head_start"})
    return [written] + [
        RuleSet(title, line, bundled if scenario in _bundled() else with_rules(level, rules))
        for (title, line), bundled, rules in others
        if title != written.title
    ]


def preview(canvas: Canvas, game: Bangar, user: UserContext, seats: Sequence[Seat] = ()) -> None:
    data, closed = game.scenario.data, [territory.id for territory in game.board.land if territory.closed]
    regions = [region["territories"] for region in data.get("regions", {}).values()]
    links, walls = data.get("links", ()), data.get("walls", ())
    rows, land = rows_of(data), data["territories"]
    if canvas.height < 2.5 * len(rows):  # only stumps of a few names would fit
        land = {id_: {**entry, "name": ""} for id_, entry in land.items()}
    picture = MapPicture(rows, land, links, walls, closed, regions=regions)
    if seats:
        picture.show_sides(game.scenario.sides, game.board.army, seats)
    if picture.is_ready(canvas.region.size, user):
        picture.draw(canvas, user)
    else:
        canvas.centre(canvas.height // 2, "Surveying the land…", "dim")


def lengths(scenario: Scenario) -> dict[str, Data]:
    rounds = scenario.rules["max_rounds"]
    if rounds <= QUICK_ROUNDS or scenario.sides:
        return {count(rounds, "round"): {}}
    return {f"quick: {QUICK_ROUNDS} rounds": {"max_rounds": QUICK_ROUNDS}, f"full: {rounds} rounds": {}}


def terms(scenario: Scenario) -> list[str]:
    title, _ = rules_name(scenario)
    rules = "a set piece" if scenario.sides else "our added rules" if title == ITS_OWN[0] else f"{title} rules"
    return [rules, f"up to {count(scenario.rules['max_rounds'], 'round')}"]


def goal(scenario: Scenario, seat: int) -> str:
    aims, land = scenario.sides[seat].get("goal", {}), scenario.data["territories"]
    ways = []
    if take := aims.get("take"):
        ways.append(f"take {listed(land[id_].get('name') or id_ for id_ in take)}")
    if points := aims.get("points"):
        ways.append(f"reach {count(points, 'point')}")
    if aims.get("outlast"):
        ways.append(f"survive {count(scenario.rules['max_rounds'], 'round')}")
    if not ways and any(side.get("goal", {}).get("outlast") for side in scenario.sides):
        return "destroy those who hold out"
    return ", or ".join(ways) or "score the most"


def random_map(players: int, seed: int, symmetric: bool = False) -> str:
    """It seats any number, so that the form can still add a player."""
    most, size = BangarFormat.most_players, usual_territories(players)
    if symmetric and players == CORNERS:
        return generate(size, CORNERS, seed, symmetric).replace(f"max: {CORNERS}}}", f"max: {most}}}")
    return generate(size, most, seed, symmetric)


GAME_UI = GameUI(
    blurb="A war of chicken armies for territory.",
    view=BangarView,
    narrator=BangarNarrator,
    manual=manual,
    preview=preview,
    preview_with_sides=preview,
    house_rules=(
        HouseRule("hold_reserve", "Hold reserve", "You may stop placing and keep units for levies."),
        HouseRule("levy_on_any_capture", "Easy levies", "A capture without a fight earns a levy too."),
        HouseRule("double_armies", "Double armies", "Twice the units and markers; two players only."),
    ),
    leanings={
        "daring": "charges at long odds",
        "-daring": "digs in",
        "grit": "stands and fights",
        "-grit": "retreats to save hens",
        "cruelty": "preys on the weakest",
        "grudge": "strikes back at whoever struck last",
        "thrift": "covets rich land",
    },
    usual_players=("human", "normal"),
    lengths=lengths,
    terms=terms,
    rule_sets=rule_sets,
    goal=goal,
    generate=random_map,
    generate_symmetric=partial(random_map, symmetric=True),
    is_generated=is_generated,
    fairer={("harvest-war", 4): "four-farms"},
)
