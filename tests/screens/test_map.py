import asyncio
import random
import re
from itertools import combinations, permutations, product
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
import yaml
from textual.color import Color
from textual.geometry import Size

from poultry_tui.content.loader import Library
from poultry_tui.games.bangar.maps.generator import generate
from poultry_tui.games.bangar.rules.board import borders_of
from poultry_tui.games.bangar.view.figures import kinds
from poultry_tui.games.bangar.view.map import layout as cache
from poultry_tui.games.bangar.view.map.labels import shortened
from poultry_tui.games.bangar.view.map.layout import THICK, THIN, TWIN, MapSpec, Request, Tone, lay_out
from poultry_tui.games.bangar.view.map.overlay import Overlay
from poultry_tui.games.bangar.view.map.painter import mark_inks
from poultry_tui.games.bangar.view.marks import WALL, Marks, Threat, Trail
from poultry_tui.games.bangar.view.pickers import Compass
from poultry_tui.games.bangar.view.territory_grid import TerritoryGrid
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.seat_styles import SeatStyles
from poultry_tui.tui.terminal.display import Display, shown_as
from poultry_tui.tui.terrain import grown
from poultry_tui.tui.user import UserContext

MAPS = Path(__file__).parent.parent / "cases" / "maps"
ROOMS = SMALL, MEDIUM, LARGE = Size(61, 19), Size(97, 32), Size(162, 57)


def played(scenario, moves):
    match = Match(Library().load(str(scenario)), seat(["random"] * 2), 1)
    while len(match.steps) < moves and not match.result:
        match.throw() if match.to_move is None else match.replay(match.luck().choice(match.legal))
    return match


@pytest.fixture
def grid_of(folders, monkeypatch):
    monkeypatch.setattr(cache, "is_quick", lambda request: True)

    def grid_of(match, **display):
        without_app = type("Grid", (TerritoryGrid,), {"user": UserContext(folders, Display(**display))})
        grid = without_app(match.game, SeatStyles(match.seats), print)
        grid.war = match.state
        return grid

    return grid_of


def drawn(grid, room):
    grid.draw(canvas := Canvas(*room))
    return canvas


def text(canvas):
    return "\n".join(map("".join, canvas.chars))


def laid_out(rows, room, links=(), walls=()):
    spec = MapSpec.of(rows, {}, links, walls)
    return spec, lay_out(Request(spec, room, "labels", False, (6,) * len(spec.ids)))


def facing(spec, layout, tones):
    """The pairs of territories that lie on opposite sides of a pixel of those tones."""
    places, between = np.pad(layout.places, 1, constant_values=-1), np.isin(layout.tones, tones)
    sides = (places[1:-1, :-2], places[1:-1, 2:]), (places[:-2, 1:-1], places[2:, 1:-1])
    pairs = {pair for one, other in sides for pair in zip(one[between].tolist(), other[between].tolist(), strict=True)}
    return {frozenset((spec.ids[a], spec.ids[b])) for a, b in pairs if a != b and min(a, b) >= 0}


@pytest.mark.parametrize("seed", range(12))
def test_territories_share_an_unwalled_border_exactly_when_they_are_neighbours(seed):
    luck = random.Random(seed)
    if seed % 2:
        rows = yaml.safe_load(generate(luck.randint(8, 36), 4, seed))["map"]
    else:  # single cells, which meet at every kind of corner
        ids = iter("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
        rows = "\n".join("".join(next(ids) if luck.random() < 0.75 else "." for _ in range(7)) for _ in range(4))
    touching = {frozenset((one, other)) for one, others in borders_of({"map": rows}).items() for other in others}
    walls = luck.sample(sorted(map(sorted, touching)), 3)
    for room in ROOMS:
        spec, layout = laid_out(rows.splitlines(), room, walls=walls)
        assert facing(spec, layout, [Tone.BORDER]) == touching - set(map(frozenset, walls))
        assert facing(spec, layout, [Tone.WALL, Tone.MORTAR]) == set(map(frozenset, walls))
        assert not facing(spec, layout, range(Tone.LAND, layout.tones.max() + 1))


@pytest.mark.parametrize("room", ROOMS)
def test_the_borders_of_a_generated_map_wander_off_the_grid(room):
    _, layout = laid_out(yaml.safe_load(generate(18, 4, 3))["map"].splitlines(), room)
    y, x = np.nonzero(layout.tones == Tone.BORDER)
    assert np.mean(~np.isin(x, layout.grid.xs) & ~np.isin(y, layout.grid.ys)) > 0.1


def test_a_wall_differs_from_every_outline_in_plain_characters():
    for glyphs in ("ascii", "console"):
        assert shown_as(WALL, glyphs) not in shown_as(THIN + THICK + TWIN, glyphs)


@pytest.mark.parametrize(("start", "way", "end"), [("G", (-1, 0), "F"), ("A", (1, 0), "B"), ("B", (0, 1), "F")])
def test_an_arrow_keeps_to_its_row_and_skips_no_neighbour(start, way, end, grid_of):
    board = (grid := grid_of(played("bangar", 0))).board
    assert Compass(board, grid.geometry.cells).toward(board.index[start], *way, range(22)) == board.index[end]


@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize("scenario", ["bangar", "cockcrow-keep"])
def test_a_march_is_drawn_the_way_that_it_crosses_the_border(scenario, room, grid_of):
    canvas = drawn(grid := grid_of(played(scenario, 0)), room)
    overlay, cells = Overlay(canvas, grid._window), [set(grid.geometry.cells[land.id]) for land in grid.board.land]
    for source, target in permutations(range(len(cells)), 2):
        steps = {(x - column, y - row) for row, column in cells[source] for y, x in cells[target]}
        if ways := steps & {(1, 0), (-1, 0), (0, 1), (0, -1)}:
            assert overlay._crossing(source, target)[1] in ways


def test_a_lake_ripples_where_there_is_no_colour(grid_of):
    assert re.search(r"· ·  *│ *~", text(drawn(grid_of(played("bangar", 0), colours=0), SMALL)))


@pytest.mark.parametrize("room", ROOMS)
def test_a_sea_route_runs_unbroken_from_coast_to_coast(room):
    data = Library().load(str(MAPS / "world.yaml")).data
    spec, layout = laid_out(data["map"].splitlines(), room, data["links"])
    sailed = {frozenset(spec.ids[end] for end in ends) for ends in layout.routes.shown}
    assert set(map(frozenset, data["links"])) - sailed == {frozenset("ec")}  # Ontario has no coast
    for (one, other), route in layout.routes.shown.items():
        x, y = route.T
        assert abs(np.diff(route, axis=0)).max() == 1
        assert layout.tones[y, x].min() >= Tone.ROUTE
        assert set(layout.places[y, x].tolist()) <= {one, other, -1}
        assert all(grown(grown(layout.places == end, True), True)[y, x].any() for end in (one, other))


def test_of_too_many_routes_only_the_selected_territorys_are_found():
    _, layout = laid_out(["A.B.C.D.E", ".........", "F.G.H.I.J"], SMALL, list(combinations("ABCDEFGHIJ", 2)))
    assert not layout.routes.shown
    assert set(layout.routes.of(0)) == set(range(1, 10))


@pytest.mark.parametrize("display", [{}, {"colours": 16}])
@pytest.mark.parametrize("scenario", ["bangar", "cockcrow-keep", "four-shires", "world", "narrow-land", "same-names"])
def test_every_territory_shows_its_owner_units_room_and_fort_once_inside_its_borders(scenario, display, grid_of):
    match = played(path if (path := MAPS / f"{scenario}.yaml").exists() else scenario, 60)
    grid = grid_of(match, **display)
    for room in ROOMS if scenario == "bangar" else ROOMS[:2]:
        canvas = drawn(grid, room)
        for place, territory in enumerate(match.game.board.land):
            if not canvas.region.shrink((1, 1, 1, 1)).contains_region(grid.covered_by([place])):
                grid.attention = place
                canvas = drawn(grid, room)
            window, owner, force = grid._window, match.state.owners[place], match.state.units[place]
            site, patch = window.sites.each[place], window.patches[place]
            for x, y, width, height in (site.army, site.head):
                assert (window.layout.places[2 * y : 2 * (y + height), x : x + width] == place).all()
            shown = "".join("".join(run.chars) for run in patch.runs).replace("fort", "")
            assert len(site.slots) == territory.value
            assert (shown.count("♜"), "".join(filter("●▲".__contains__, shown))) == (
                territory.fort,
                "" if owner is None else grid.seat_styles.shape(owner),
            )
            title = "".join(span.text for _, row in patch.title for span in row)
            assert territory.id in title
            assert ("♜" in title) == territory.fort
            if not (window.sites.has_figures or territory.closed):
                assert "".join(filter("ipc·".__contains__, shown)) == force.ljust(territory.value, "·")


def test_all_birds_on_a_screen_have_one_size_which_grows_with_the_window(grid_of):
    grid, rows = grid_of(played("bangar", 30)), []
    for room in ROOMS:
        drawn(grid, room)
        rows.append(grid._window.sites.slot.height // 2)
    assert rows == [1, 3, 5]


def test_the_better_a_unit_hits_the_brighter_its_feathers_and_none_has_a_hue():
    army = played("goose-guard", 0).game.board.army
    feathers = [Color.parse(kinds(army)[symbol].colour) for symbol in army.weakest_first("".join(army.units))]
    assert [colour.r for colour in feathers] == sorted(colour.r for colour in feathers)
    assert {colour.hsl.s for colour in feathers} == {0}
    assert len(set(feathers)) == len({unit.hits_on for unit in army.units.values()})


@pytest.mark.parametrize("theme", ["dark", "light", "colour-blind", "high-contrast"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_mark_has_the_hue_of_a_side(theme, players, folders):
    (user := UserContext(folders)).change("theme", theme)
    sides = tuple(f"player{piece}" for piece in range(players))
    marks = mark_inks(user.palette, sides)
    for mark, side in product(map(Color.parse, marks), map(user.palette.colour, sides)):
        gap = abs(mark.hsl.h - side.hsl.h)
        assert (mark.hsl.s < 0.2) != (side.hsl.s < 0.2) or min(gap, 1 - gap) > 1 / 12, (mark, side)


@pytest.mark.parametrize("room", ROOMS)
def test_a_pond_parts_land_that_meets_at_a_corner(room):
    _, layout = laid_out(["AABB", "AABB", "CCDD", "CCDD"], room)
    for one, other in ((0, 3), (1, 2)):
        assert not (grown(layout.places == one, True) & grown(layout.places == other, True)).any()
    assert layout.tones[layout.grid.ys[2], layout.grid.xs[2]] == Tone.POND


@pytest.mark.parametrize("width", range(4, 13))
def test_shortened_names_stay_distinct(width):
    names = frozenset([*(f"Meadowland {n}" for n in range(1, 15)), "Western Europe", "Western Australia"])
    short = [name for whole in names if (name := shortened(whole, width, names))]
    assert len(set(short)) == len(short)
    assert max(map(len, short)) <= width
    assert width < 5 or len(short) == len(names)


def test_the_overview_names_every_territory_and_keeps_neighbours_apart(grid_of):
    grid = grid_of(match := played(MAPS / "world.yaml", 0))
    drawn(grid, SMALL)
    grid.overview, grid.marks.named = True, set(range(42))
    shown, layout = text(drawn(grid, SMALL)), grid._window.layout
    for place, territory in enumerate(match.game.board.land):
        assert territory.id in shown
        assert str(territory.value) in "".join("".join(run.chars) for run in grid._window.patches[place].runs)
    for place in range(len(layout.bounds)):
        assert set(layout.places[grown(layout.places == place)].tolist()) == {place, -1}


@pytest.mark.parametrize("display", [{}, {"colours": 0, "glyphs": "ascii"}])
def test_trails_threats_and_the_hint_differ_without_colour_and_hide_no_sign(display, grid_of):
    grid = grid_of(match := played("bangar", 40), **display)
    at = match.game.board.index
    trails = [Trail(0, at[a], at[b], way) for (a, b), way in {"EL": "won", "UQ": "failed", "CD": "reinforced"}.items()]
    grid.marks = Marks(hint=(at["R"], at["Q"]), threats=[Threat(at["O"], at["K"], 0.62)], trails=trails)
    shown = text(drawn(grid, SMALL))
    marks = ["↓✓", "↑✗", "→+", "↓62%", "←"]
    assert all(mark in shown for mark in marks)
    assert len({shown_as(mark[1], "ascii") for mark in marks[:3]} - set(shown_as("●▲■◆★▼?", "ascii"))) == 3
    assert sum(map(shown.count, "ipc·")) == sum(match.game.board.values)


@pytest.mark.parametrize("name", ["bangar", "islands", "four-shires"])
def test_a_map_that_is_touched_up_is_the_same_as_one_drawn_afresh(name, grid_of):
    kept = grid_of(match := played(name, 0))
    while len(match.steps) < 60 and not match.result:
        match.throw() if match.to_move is None else match.replay(match.luck().choice(match.legal))
        kept.war, kept.marks.flash = match.state, len(match.steps) % len(match.game.board.land)
        canvas = drawn(kept, MEDIUM)
    (fresh := grid_of(match)).marks = kept.marks
    assert canvas.changes(drawn(fresh, MEDIUM)) == []


def test_players_share_what_is_drawn_and_a_move_repaints_only_its_territory(grid_of):
    one, other = grid_of(played("bangar", 5)), grid_of(played("bangar", 6))
    for grid in (one, other):
        drawn(grid, SMALL)
    assert one._window.layout is other._window.layout
    assert sum(patch is not other._window.patches[place] for place, patch in one._window.patches.items()) == 1


async def test_a_large_map_is_laid_out_once_off_the_loop_for_all_who_ask():
    request = Request(MapSpec.of(["A" * 30 + "B" * 30] * 10, {}), Size(63, 17), "whole")
    jobs, told = [], [asyncio.Event(), asyncio.Event()]

    async def run_job(job, quick):
        jobs.append(job)
        return job()

    users = [Mock(run_job=run_job, repaint=each.set) for each in told]
    assert [cache.layout_or_later(request, user) for user in users] == [None, None]
    for each in told:
        await each.wait()
    assert cache.layout_or_later(request, users[0]).request == request
    assert len(jobs) == 1
