from poultry_tui.content.settings import read_settings
from poultry_tui.storage.local import Store
from tests.screens.driving import new_match, playing, recorded, war


async def test_set_up_seats_anyone_anywhere_and_is_remembered():
    async with playing() as player:
        await player.press(">New right down down right down n")
        await player.type("[b]Ann")
        await player.press("p down left down left left left down down right down down space enter")
        match = player.app.screen.match
        assert [seat[:3] for seat in match.seats] == [
            ("[b]Ann", "human", 1),
            ("Rooster", "easy", 0),
            ("Player 3", "human", 2),
        ]
        assert (match.game.scenario.rules["max_rounds"], match.game.scenario.rules["hold_reserve"]) == (100, True)
        assert await player.sees("[b]Ann's turn")
    async with playing() as player:
        await player.press(">New enter")
        assert player.app.screen.match.seats == match.seats
        assert player.app.screen.match.game.scenario == match.game.scenario


async def test_bangar_is_quick_by_default_and_double_armies_leaves_two_seats():
    async with playing() as player:
        await player.press(">New right down down right right up up up up space enter")
        match = player.app.screen.match
        assert (len(match.seats), len(match.state.reserves[0]), match.game.board.max_rounds) == (2, 24, 15)


async def test_continue_opens_the_latest_unfinished_game(folders):
    store = Store(folders.store)
    for match in (new_match("chicken", moves="roll"), war(), recorded("chicken-jumps")):
        store.save(match, None)
    async with playing() as player:
        await player.press("enter")
        assert player.app.screen.match.moves == war().moves
        await player.press("e enter q")
        assert await player.sees("Continue Bangar")
    assert [(game.id, game.moves) for game in store.games()] == [
        (2, 9),
        (3, len(recorded("chicken-jumps").moves)),
        (1, 1),
    ]


async def test_saved_games_can_be_replayed_and_are_deleted_only_when_confirmed(folders):
    store = Store(folders.store)
    store.save(recorded("chicken-jumps"), None)
    async with playing() as player:
        await player.press(">Saved enter")
        assert await player.sees("Replay 0/")
        await player.press("q d enter")
        assert len(store.games()) == 1
        await player.press("d down enter")
        assert await player.sees("No games yet")
        assert store.games() == []


async def test_a_damaged_store_is_named_on_the_title_screen(folders):
    folders.store.write_bytes(b"?" * 5000)
    async with playing() as player:
        assert await player.sees("the file is damaged")


async def test_a_setting_is_written_beside_the_players_comments(folders):
    folders.settings.write_text("# mine\nPace: instant  # quick\n")
    async with playing() as player:
        await player.press(">Settings right down right down right")
        assert player.app.user.palette.colour("background").hex6 == "#000000"
    settings, problems = read_settings(folders.settings)
    assert (settings.theme, settings.pace, settings.animation, problems) == ("high-contrast", "slow", False, [])
    assert "# mine" in folders.settings.read_text()
    assert "# quick" in folders.settings.read_text()


async def test_broken_settings_are_reported_and_never_overwritten(folders):
    folders.settings.write_text("pase: fast\n")
    async with playing() as player:
        assert await player.sees("settings.yaml:1: unknown key `pase`; did you mean `pace`?")
        await player.press(">Settings right")
        assert await player.sees("left as it is")
    assert folders.settings.read_text() == "pase: fast\n"


async def test_remapped_keys_work_and_are_the_ones_shown(folders):
    folders.settings.write_text("pace: instant\ntips: false\nkeys: {roll: x, rules: f1, undo: [ctrl+z, z]}\n")
    match = new_match("chicken")
    async with playing(match) as player:
        await player.press("r")
        assert match.moves == []
        assert await player.sees("x Roll")
        await player.press("x")
        assert await player.sees("ctrl+z Undo")
        await player.press("f1 right right right")
        assert await player.sees("ctrl+z z Take back a move")


async def test_a_broken_scenario_is_listed_with_its_error_and_harms_nothing(folders):
    folders.scenarios.mkdir()
    (folders.scenarios / "oops.yaml").write_text("extends: chiken\n")
    async with playing() as player:
        await player.press(">New down left")
        assert await player.sees("oops.yaml:1:")
        await player.press("enter")
        assert await player.sees("1 | extends: chiken")
        await player.press("escape right enter")
        assert await player.sees("race to 25")


async def test_the_file_picker_opens_a_scenario_from_any_folder(tmp_path, monkeypatch):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "mine.yml").write_text("extends: duel\nname: Mine\n")
    monkeypatch.chdir(tmp_path)
    async with playing() as player:
        await player.press(">New o up enter enter enter")
        assert player.app.screen.match.game.scenario.name == "Mine"


async def test_a_random_map_grows_with_the_table():
    async with playing() as player:
        await player.press(">New right down left x down down left enter")
        await player.app.screen.ready.wait()
        await player.settle()
        match = player.app.screen.match
        assert (len(match.seats), len(match.game.board.land)) == (6, 27)


async def test_a_theme_reloads_as_it_is_written_and_a_slip_keeps_the_colours(folders):
    folders.themes.mkdir()
    theme = folders.themes / "mine.yaml"
    theme.write_text("primary: gold\nbackground: '#102030'\n")
    folders.settings.write_text("theme: mine\n")
    async with playing() as player:
        theme.write_text("primary: gold\nbackgrund: '#000000'\n")
        assert await player.sees("mine.yaml:2: unknown key `backgrund`")
        assert player.app.user.palette.colour("background").hex6 == "#102030"
        theme.write_text("primary: gold\nbackground: '#302010'\n")
        assert await player.sees("Scott Almes")
        assert player.app.current_theme.background == "#302010"


async def test_four_players_in_a_harvest_war_are_offered_four_farms_and_can_leave_it():
    async with playing() as player:
        await player.press(">New right")
        (screen := player.app.screen).use("harvest-war")
        await player.press("down")
        for keys, scenario, players in (
            ("right", "harvest-war", 3),
            ("right", "four-farms", 4),
            ("left", "harvest-war", 3),
        ):
            await player.press(keys)
            assert (screen.setup.scenario, len(screen.setup.players)) == (scenario, players)
        screen.use("bangar")
        await player.press("down right")
        await player.press("up " * 7)
        await player.press("right")
        assert await player.sees("‹ Four Farms")
