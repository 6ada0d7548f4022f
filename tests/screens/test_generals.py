import asyncio
from dataclasses import replace
from itertools import pairwise

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.content.generals import all_generals
from poultry_tui.content.settings import write_setting
from poultry_tui.screens import board
from poultry_tui.screens.game_ui import QUIET_ROUNDS, Pace, Remark, Remarks, game_ui_of, last_word
from poultry_tui.screens.setup import SetupScreen
from poultry_tui.tui import seat_styles
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.seat_styles import SeatStyles
from poultry_tui.tui.terminal.display import Display
from tests.screens.driving import new_match, playing, war
from tests.support import play_on


async def test_a_rival_is_picked_from_the_gallery_and_remembered():
    async with playing(SetupScreen) as player:
        await player.press("g")
        assert await player.sees("half a book on tactics")
        await player.press("right " * 9 + "enter")
        assert await player.sees("The sun rises when he crows")
        await player.press("enter")
        assert [seat.name for seat in player.app.screen.match.seats][:2] == ["You", "Marshal Chanticleer"]
    async with playing(SetupScreen) as player:
        assert await player.sees("▲ Chanticleer ‹ general")


@pytest.mark.parametrize(("game", "rules"), [("chicken", {}), ("bangar", {"max_rounds": 12})])
def test_remarks_are_few_never_repeated_and_the_same_after_going_back(game, rules):
    match = play_on(new_match(game, "spur,broody", **rules))
    remarks = Remarks(match, game_ui_of(game).narrator(match.game, SeatStyles(match.seats)).moments)
    moves = range(len(match.steps))
    said = {index: remark for index in moves if (remark := remarks.after(index))}
    assert said[0].text in all_generals()["spur"].remarks["start"]
    assert len({remark.text for remark in said.values()}) == len(said) > 2
    assert all(match.steps[b].after.round - match.steps[a].after.round >= QUIET_ROUNDS for a, b in pairwise(said))
    assert [remarks.after(index) for index in moves[20:]] == [said.get(index) for index in moves[20:]]
    resumed = Remarks(match, game_ui_of(game).narrator(match.game, SeatStyles(match.seats)).moments)
    since = moves[sorted(said)[1] + 1 :]
    assert [resumed.after(index) for index in since] == [said.get(index) for index in since]
    assert last_word(match).text in last_word(match).general.remarks["win"]


@pytest.mark.parametrize("speaks", [True, False])
def test_plain_play_has_the_remarks_unless_they_are_silenced(folders, speaks):
    write_setting(folders.settings, "remarks", speaks)
    told = CliRunner().invoke(main, ["play", "chicken", "--plain", "--seats", "spur,human"], "resign\nresign\n").stdout
    spur = all_generals()["spur"].remarks
    assert [any(text in told for text in spur[moment]) for moment in ("start", "win")] == [speaks, speaks]


async def test_a_tall_window_shows_the_face_until_a_key_is_pressed(monkeypatch):
    async def pause(pace, seconds):
        if seconds == board.SPEECH_SECONDS:
            pace.repaint()
            await pace.hurried.wait()

    monkeypatch.setattr(Pace, "pause", pause)
    match = new_match("chicken", "human,spur")
    async with playing(match, (100, 30)) as player:
        for move in ("roll", "dice fox fox fox blank"):
            match.replay(move)
        player.app.screen.carry_on()
        assert await player.sees("╭─ ▲ Colonel Spur ─")
        await asyncio.wait_for(player.press("z"), 60)
        assert not await player.sees_now("╭─ ▲ Colonel Spur ─")


async def test_the_winner_has_the_last_word():
    async with playing(play_on(new_match("chicken", "spur,spur"))) as player:
        assert await player.sees("Over already?")


@pytest.mark.parametrize("display", [Display(0), Display(16), Display(0, "ascii")])
def test_faces_are_told_apart_without_colour(display):
    def face(general):
        seat_styles.draw_portrait(
            canvas := Canvas(seat_styles.PORTRAIT_WIDTH, seat_styles.PORTRAIT_HEIGHT), 0, 0, general, display
        )
        return "".join(map("".join, canvas.chars))

    faces = [face(general) for general in all_generals().values()]
    assert len(set(faces)) == len(faces)
    assert all(len(set(one)) >= 5 for one in faces)
    assert not face(replace(all_generals()["pip"], portrait=())).strip()


async def test_a_remark_in_the_middle_of_a_turn_leaves_its_row_of_the_log_whole(monkeypatch):
    match = war("attack G H ccc, fight, fight, dice 6 6 6 / 1 1 1", "human,spur")
    attack = next(index for index, step in enumerate(match.steps) if step.move.startswith("attack"))
    remark = Remark(1, all_generals()["spur"], "Charge.")
    monkeypatch.setattr(Remarks, "after", lambda self, index: remark if index == attack else None)
    async with playing(match) as player:
        assert await player.sees("● You attacked ▲ Milletmere, felled iip, took it.")
        await player.press("pageup")
        assert await player.sees("Spur: “Charge.” ● You attacked")


@pytest.mark.parametrize("general", ["pip", "spur", "pecksniff"])
async def test_the_standings_have_room_for_a_generals_surname(general):
    async with playing(war(seats=f"human,{general}")) as player:
        assert await player.sees(f"{general.title()} 13 pts")
        assert not await player.sees_now(all_generals()[general].name)
