"""Threats, trails, hints, the short log and the battle."""

from random import Random

import pytest
from textual.geometry import Region, Size

from poultry_tui.games.bangar.rules import battle
from poultry_tui.games.bangar.rules.odds import battle_odds
from poultry_tui.games.bangar.view import figures, narration
from poultry_tui.games.bangar.view.battle_view import lay_out_battle
from poultry_tui.games.bangar.view.marks import threats
from poultry_tui.games.bangar.view.narrator import BangarNarrator
from poultry_tui.games.bangar.view.recent import Fighter, RecentMoves
from poultry_tui.screens.game import GameScreen
from poultry_tui.tui.lines import spans
from poultry_tui.tui.log import in_brief
from poultry_tui.tui.seat_styles import SeatStyles
from tests.screens.driving import new_match, playing, war

CHARGE = "attack G H ccc, fight, fight"


def worst_attacks(game, state, seat):
    """The best odds for each pair of territories, found by playing out everything that the mover may do first."""
    board, found, seen = game.board, {}, {state}
    for position in (queue := [state]):
        for move in game.legal(position):
            verb, *words = move.split()
            if verb == "attack" and position.owners[target := board.index[words[1]]] == seat:
                odds = battle_odds(board.army, words[2], position.units[target], board.land[target].fort).attacker
                route = target, board.index[words[0]]
                found[route] = max(odds, found.get(route, 0))
            elif verb in ("muster", "reinforce") and (after := game.advance(position, move)) not in seen:
                seen.add(after)
                queue.append(after)
    return found


@pytest.mark.parametrize("rules", [{}, {"muster": True}])
def test_threats_are_the_best_attacks_that_the_rules_allow(rules):
    match, random, compared = war(f"{CHARGE}, dice 4 1 1 / 6 6 1, lose cc, lose i, retreat G", **rules), Random(1), 0
    while compared < 6:
        state = match.state
        if "end" in match.legal:
            expected = worst_attacks(match.game, match.game.advance(state, "end"), state.turn)
            found = {(target, source): odds for target, source, odds in threats(match.game.board, state, state.turn)}
            assert found == pytest.approx(expected)
            compared += bool(expected)
        match.replay(random.choice([m for m in match.legal if not m.startswith(("attack", "muster"))]))


def test_nobody_threatens_the_last_turn_of_a_war():
    match = war("end", max_rounds=1)
    assert threats(match.game.board, match.state, 0)
    assert not threats(match.game.board, match.state, 1)


def test_trails_tell_wins_failures_and_reinforcements_until_their_maker_moves_again():
    match = war(f"{CHARGE}, dice 1 1 1 / 6 6 6, reinforce F G p, end, attack H G iip, fight, retreat F")
    ids = [territory.id for territory in match.game.board.land]

    def trails():
        return [(seat, ids[source] + ids[target], how) for seat, source, target, how in RecentMoves(match.steps).trails]

    assert trails() == [(0, "GH", "failed"), (0, "FG", "reinforced"), (1, "HG", "won")]
    match.replay("end")
    assert trails() == [(1, "HG", "won")]


def test_a_unit_that_hits_and_falls_shows_both():
    clash = RecentMoves(war(f"{CHARGE}, dice 1 1 4 / 1 6 1, lose c, lose i").steps).clash
    assert clash.line(0) == [Fighter("c", 1, False), Fighter("c", 1, False), Fighter("c", 4, True)]
    assert clash.line(1) == [Fighter("i", 1, False), Fighter("i", 6, True), Fighter("p", 1, False)]


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        (f"{CHARGE}, dice 4 4 4 / 1 1 1", (0, "the land is full")),
        (f"{CHARGE}, dice 4 4 4 / 6 6 6", (1, "nobody is left")),
        ("attack G H ccc, retreat G", (1, "a retreat earns none")),
        ("attack G C c", (0, "it takes a fight")),
        ("attack G H c, fight, fight, dice 1 / 6 1 1", (1, "the land is full")),
        (f"{CHARGE}, dice 4 4 4 / 6 6 1, lose cc", None),
    ],
)
def test_a_win_with_no_levy_says_why(moves, why):
    match = war(moves)
    assert narration.no_levy(match.game.board, match.steps[-1]) == why


def test_a_crowded_row_of_the_log_keeps_every_move():
    rounds = "dice 4 1 1 / 6 1 1, lose c, lose i, fight, fight, dice 4 4 / 6 1, lose c"
    match = war(f"{CHARGE}, {rounds}, levy c, reinforce F G ppp")
    seat_styles = SeatStyles(match.seats, None)
    entries = [entry for step in match.steps for entry in BangarNarrator(match.game, seat_styles).narrate(step)]

    def row(width):
        briefed = [entry for entry in entries if entry.brief]
        return "".join(span.text for span in spans(in_brief(seat_styles.who(0), briefed, width)))

    assert row(110).endswith("Milletmere, lost cc, felled iip, took it, levied c, moved ppp to High Roost.")
    assert row(78) == "● Player 1 lost cc, felled iip, took H, levied c, moved ppp to G."
    assert row(0) == "● Player 1 took H, levied c, moved ppp to G."


@pytest.mark.parametrize(("window", "map_width"), [(Size(80, 19), 61), (Size(120, 32), 97)])
def test_a_battle_of_any_size_keeps_clear_of_its_land(window, map_width):
    random = Random(1)
    for _ in range(200):
        x, y = random.randrange(map_width), random.randrange(window.height)
        land = Region(x, y, random.randint(1, map_width - x), random.randint(1, window.height - y))
        region = lay_out_battle(window, map_width, land, random.randint(1, 6), random.random() < 0.5).region
        assert window.region.contains_region(region)
        assert region.width >= 19
        assert not region.overlaps(land)


@pytest.mark.parametrize("size", [figures.TINY, figures.SLIM, figures.SMALL, figures.MEDIUM, figures.LARGE])
def test_every_weapon_makes_a_different_figure_of_the_stated_size(size):
    weapons = "sword", "spear", "shield", "bow", "axe", "mace"
    drawn = {figures.figure(figures.FigureKind(weapon, ""), size) for weapon in weapons}
    assert len(drawn) == len(weapons)
    assert {(len(row), len(picture)) for picture in drawn for row in picture} == {size}


async def test_threats_and_hints_are_marked_on_a_board_that_stays_in_view():
    match = war()
    async with playing(match) as player:
        view, index = player.app.screen.view, match.game.board.index
        assert not view.grid.marks.threats
        await player.press("d")
        assert (index["G"], index["H"]) in [threat[:2] for threat in view.grid.marks.threats]
        assert await player.sees("▲ H → G")
        await player.press("d t")
        for number in (1, 2, 3):
            assert await player.sees(f"Hint {number} of 3")
            hint = player.app.screen
            places = [index[id_] for id_ in hint.suggestions[hint.at].move.split()[1:3]]
            assert list(view.grid.marks.hint or ()) == places
            assert not hint.card.region.overlaps(view.region)
            await player.press("down")
        await player.press("escape")
        assert (view.grid.marks.hint, view.grid.marks.threats) == (None, [])


async def test_a_battle_leaves_its_field_and_refuges_in_view_and_the_log_says_why_there_is_no_levy():
    match = war("attack G H ccc")
    async with playing(match) as player:
        view, board = player.app.screen.view, match.game.board

        def land_is_in_view():
            land = view.grid.covered_by([board.index["H"], *battle.refuges(board, match.state)])
            return land and not view.battle.region.overlaps(land.translate(view.grid.region.offset))

        for size in ((200, 60), (120, 40), (80, 24)):
            await player.pilot.resize_terminal(*size)
            assert await player.comes_true(lambda width=size[0]: view.size.width == width and land_is_in_view())
            assert await player.sees("Battle for Milletmere")
        await player.press("r")
        assert await player.sees("attacked ▲ Milletmere, retreated. No levy: a retreat earns none.")


@pytest.mark.parametrize("width", range(19, 50))
def test_four_a_side_stand_in_one_column_in_the_smallest_window(width):
    layout = lay_out_battle(Size(80, 19), 61, Region(0, 0, 80 - width, 19), 4, True)
    assert layout.rows == 4
    assert layout.scale.figure == (figures.SMALL if width >= 31 else figures.TINY)


def test_a_narrow_battle_covers_the_panel_rather_than_the_map():
    assert lay_out_battle(Size(80, 19), 61, Region(21, 0, 40, 19), 3, True).region.x == 61


async def test_the_panel_moves_out_from_under_a_small_battle():
    async with playing(war("attack G C c, end, attack H C i")) as player:
        assert await player.sees("Gritpass")
        view = player.app.screen.view
        assert view.battle.region.overlaps(view.panel.region)
        assert await player.sees_now("▲ Player 2 13 pts")


async def test_the_panel_explains_the_trails_that_are_on_the_map():
    async with playing(war("end, attack H G iip, retreat H, end")) as player:
        assert await player.sees("✗ failed")
        assert not await player.sees_now("reinforced")


async def test_an_attack_stays_in_a_log_with_fewer_rows_than_rivals():
    match = new_match("bangar", "human,human,human,human")
    while not match.state.round:
        match.replay(match.legal[-1])
    match.replay("end")
    match.replay(next(move for move in match.legal if move.startswith("attack")))
    match.replay(match.legal[-1])
    for _ in range(3):
        match.replay("end")
    async with playing(match) as player:
        assert await player.sees("▲ fled from")
        assert await player.sees_now("■ stood still. ◆ stood still.")
        await player.press("pageup")
        assert await player.sees("Player 3 stood still")


async def test_the_setting_shows_threats_from_the_start_and_a_tip_leaves_the_board_in_view(folders):
    folders.settings.write_text("pace: instant\nthreats: true\n")
    async with playing(lambda: GameScreen(war(), tips={"turn": "Look about you."})) as player:
        assert await player.sees("Look about you.")
        tip = player.app.screen
        assert tip.board.view.grid.marks.threats
        assert not tip.card.region.overlaps(tip.board.view.region)


@pytest.mark.parametrize(
    ("moves", "side"), [("retreat G", 0), ("fight, dice 4 4 1 / 1 1 1, lose ii, fight, retreat K", 1)]
)
def test_the_side_that_retreats_is_shown_and_named(moves, side):
    match = war(f"reinforce F G p, end, attack K O p, end, attack G H ccc, {'fight, ' * side}{moves}")
    seat_styles = SeatStyles(match.seats, None)
    assert RecentMoves(match.steps).clash.fled == side
    assert narration.outcome(match.game.board, seat_styles, match.steps[-1])[0] == [
        seat_styles.who(side),
        " retreated.",
    ]
