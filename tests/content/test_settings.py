import pytest

from poultry_tui.content.keys import SHARED_ACTIONS, Action, all_actions
from poultry_tui.content.settings import Settings, read_settings, write_setting
from poultry_tui.core.errors import PoultryError
from tests.support import SAMPLES

USUAL = Settings().keys


def test_the_sample_of_format_1_opens_whole():
    expected = Settings("high-contrast", "fast", True, keys=USUAL | {"undo": ("z", "backspace"), "back": ("escape",)})
    assert read_settings(SAMPLES / "settings-1.yaml") == (expected, [])


def test_no_file_or_an_empty_one_gives_the_usual(tmp_path, write):
    assert read_settings(tmp_path / "absent.yaml") == read_settings(write("# nothing")) == (Settings(), [])


def test_no_two_actions_of_a_screen_share_a_key():
    bound = [
        (screen, key)
        for name, action in all_actions().items()
        for screen in action.screens.split()
        for key in USUAL[name]
    ]
    assert len(bound) == len(set(bound))


@pytest.mark.parametrize(
    ("typed", "key"), [("Z", "Z"), ("Ctrl-Z", "ctrl+z"), ("shift+z", "Z"), ("Del", "delete"), ("percent_sign", "%")]
)
def test_spellings_of_a_key(write, typed, key):
    assert read_settings(write(f"keys: {{undo: {typed}}}")) == (Settings(keys=USUAL | {"undo": (key,)}), [])


@pytest.mark.parametrize(
    ("keys", "changed"),
    [
        pytest.param("undo: k", {"undo": ("k",), "up": ("up",)}, id="taken from an action with another"),
        pytest.param("stop: e", {"stop": ("e",)}, id="shared across screens"),
        pytest.param("roll: s, stop: r", {"roll": ("s",), "stop": ("r",)}, id="swapped"),
        pytest.param("undo: t", {"undo": ("t",), "hint": (), "test_game": ()}, id="taken from actions with no other"),
    ],
)
def test_a_key_in_use_can_be(write, keys, changed):
    assert read_settings(write(f"keys: {{{keys}}}")) == (Settings(keys=USUAL | changed), [])


@pytest.mark.parametrize(
    ("line", "column", "message"),
    [
        ("pace: fsat", 7, "did you mean `fast`"),
        ("animaton: no", 1, "did you mean `animation`"),
        ("keys: {undoo: z}", 8, "did you mean `undo`"),
        ("keys: {undo: q}", 14, "already the key for `quit`"),
        ("keys: {undo: ctrl+c}", 14, "always quits"),
        ("keys: {undo: [z, hyper+z]}", 18, "not a key"),
    ],
)
def test_a_mistake_is_located_and_the_rest_still_counts(write, line, column, message):
    settings, [problem] = read_settings(write(f"theme: light\n{line}"))
    assert (settings, problem.place[1:]) == (Settings(theme="light"), (2, column))
    assert message in problem.message


def test_a_default_that_is_added_later_gives_way_to_the_players_choice(write, monkeypatch):
    path = write("keys: {roll: z}")
    before, _ = read_settings(path)
    monkeypatch.setitem(SHARED_ACTIONS, "zoom", Action("z", "Zoom in"))
    assert read_settings(path) == (Settings(keys=before.keys | {"zoom": ()}), [])


def test_two_choices_of_one_key_clash(write):
    settings, [problem] = read_settings(write("keys: {roll: f9, stop: f9}"))
    assert settings.keys == USUAL | {"stop": ("f9",)}
    assert "already the key for `stop`" in problem.message


def test_changing_a_setting_keeps_the_rest_and_the_comments(write):
    path = write("format: 1\ntheme: light  # for the garden\n")
    write_setting(path, "animation", False)
    assert read_settings(path) == (Settings(theme="light", animation=False), [])
    assert "# for the garden" in path.read_text()


@pytest.mark.parametrize("text", ["theme: [", "format: 2\ntheme: light"], ids=["broken", "newer"])
def test_an_unreadable_file_gives_the_usual_and_is_never_overwritten(write, text):
    settings, [problem] = read_settings(path := write(text))
    with pytest.raises(PoultryError, match="left as it is"):
        write_setting(path, "pace", "fast")
    assert (settings, problem.place.line, path.read_text()) == (Settings(), 1, text)
