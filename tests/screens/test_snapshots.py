"""Every screen and phase. After `scripts/test --snapshot-update`, look at each picture that changed."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from poultry_tui.ai.bot import Contrast, Option
from poultry_tui.content.files import Folders
from poultry_tui.content.loader import Library
from poultry_tui.editor.draft import Draft
from poultry_tui.editor.screen import EditorScreen
from poultry_tui.games.bangar.bots.advisor import BangarAdvisor
from poultry_tui.screens import saved
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.review import ReviewScreen, replay_screen
from poultry_tui.screens.scenario_card import briefing_dialog
from poultry_tui.screens.title import TitleScreen
from poultry_tui.storage import rows
from poultry_tui.storage.local import Store
from tests.screens.driving import AT_THE_WALLS, HARVEST, LAST_COOP, Player, app_at, new_match, recorded, war

SMALL, LARGE, HUGE = (80, 24), (120, 40), (200, 60)
THREE, SIX, EIGHT = (",".join(["human"] * seats) for seats in (3, 6, 8))
ROLLED = "roll, dice chicken chicken egg egg, stop, roll, dice chicken egg fox blank chicken egg"
ALL_DICE = (
    "roll, dice egg egg egg egg, reroll, dice egg egg egg egg chicken chicken chicken fox, "
    "roll, dice chicken egg fox blank chicken chicken egg blank double chicken fox blank"
)
ATTACK = "attack G H ccc"
BEATEN_OFF = f"{ATTACK}, dice 1 1 1 / 6 6 6, end, end"
STORMING = "attack E A ipp, dice 2 3 4 / 5 1 2"
SHIRES = (
    "place J cc, place A c, place H ccc, place P pc, place N cc, place E pp, place I p, place G pp, place D pp, "
    "place F pp, place M pp, place L ii, place B ii, place O ii, place C ii, place K ii, place G i, place H i, "
    "place P i, place M i, place N i, attack H A ccc, dice 3 6 5 / 2, reinforce A E cc, end, attack G I ipp, "
    "dice 2 2 4 / 5, lose i, fight, fight, dice 1 5 / 4, levy c, reinforce I G pc, end, attack P L pc, "
    "dice 2 1 / 6 6, end"
)
ISLES = (
    "place M cc, place E c, place F ccc, place G pc, place B cc, place H pp, place J p, place K pp, place I pp, "
    "place M pp, place E pp, place H ii, place M ii, place E ii, place F i, place G ii, place K i, place J i, "
    "place B i, end, attack K J ipp, fight, fight, dice 3 6 5 / 2 4"
)
COUNTIES = "place Q ccc, place F pp, place K ipc, place M cc, place X iip, place R pp"
RACING = (
    "roll, dice chicken chicken egg egg, stop, "
    "roll, dice chicken chicken chicken chicken chicken blank, stop, "
    "roll, dice chicken chicken chicken chicken chicken chicken, stop, roll, dice chicken egg fox blank chicken blank"
)


def editor_of(name):
    def page():
        copy = Folders.usual().data / f"{name}.yaml"
        copy.write_bytes(Library().files()[name].read_bytes())
        return EditorScreen(Draft(copy, Library()))

    return page


def replay_of(name):
    return lambda: replay_screen(recorded(name), GameScreen)


# Each is a name, what to open, the keys to press and some words that must then be on the screen.
SCREENS = [
    ("title", lambda: TitleScreen, "", "New game"),
    ("set-up-chicken", lambda: TitleScreen, ">New down down left left", "Bust penalty"),
    ("set-up-bangar", lambda: TitleScreen, ">New right down down right down", "quick: 15 rounds"),
    ("set-up-name", lambda: TitleScreen, ">New down down down n", "A name for seat 1"),
    ("how-to-play", lambda: TitleScreen, "?", "always a key away"),
    ("rules", lambda: TitleScreen, "? down down enter", "Race to square 25"),
    ("chicken-roll", lambda: new_match("chicken"), "", "2% to go bust"),
    (
        "chicken-out",
        lambda: new_match("chicken", "normal,human", "roll, dice chicken egg egg egg, stop"),
        "",
        "Dare you?",
    ),
    ("chicken-choose", lambda: new_match("chicken", "normal,human", ROLLED), "", "1 fox of 3"),
    ("chicken-eight-players-twelve-dice", lambda: new_match("chicken", EIGHT, ALL_DICE), "", "Coop: empty"),
    ("chicken-race", lambda: new_match("mud-run", THREE, RACING, reroll_bust_penalty=True), "", "to go bust and lose"),
    ("chicken-bust", lambda: replay_of("chicken-jumps"), "right " * 24, "BUST!"),
    ("chicken-over", lambda: recorded("chicken-shared-win"), "", "share the win"),
    ("bangar-place", lambda: new_match("bangar", THREE, "place G cc, place Q ipp"), "", "Claim a territory"),
    ("bangar-place-units", lambda: new_match("bangar"), "tab tab enter down", "Place in"),
    ("bangar-turn", lambda: war(), "", "Pick a territory"),
    ("bangar-target", lambda: war(), "i g enter right", "against"),
    ("bangar-declare", lambda: war(ATTACK), "", "Retreat"),
    ("bangar-lose", lambda: war(f"{ATTACK}, fight, fight, dice 4 1 2 / 3 1 2"), "", "You took 1 hit"),
    ("bangar-levy", lambda: war(f"{ATTACK}, fight, fight, dice 4 5 6 / 6 6 1, lose cc"), "", "may levy"),
    ("bangar-abandon", lambda: war("attack G C c", markers=4), "", "no marker left"),
    ("bangar-over", lambda: recorded("bangar-tie-broken-by-units"), "", "units worth the most"),
    ("bangar-sea-routes", lambda: new_match("islands", THREE, ISLES), "", "no marker left"),
    ("bangar-regions-trails-threats", lambda: new_match("four-shires", THREE, SHIRES, max_rounds=8), "d", "%"),
    ("bangar-scrolled", lambda: new_match("six-counties", SIX, COUNTIES), "", "Overview"),
    ("bangar-overview", lambda: new_match("six-counties", SIX, COUNTIES), "m", "Overview"),
    ("bangar-muster", lambda: war(BEATEN_OFF, **HARVEST), "", "muster one unit"),
    ("bangar-briefing", lambda: lambda: briefing_dialog(new_match(LAST_COOP)), "", "You play Garrison"),
    ("bangar-fort", lambda: new_match(LAST_COOP, "human,human", f"{AT_THE_WALLS}, {STORMING}"), "", "♜ fort"),
    ("chicken-jumps", lambda: new_match("mud-run", "normal,human", ROLLED), "", "Jumps: 4»9"),
    ("chicken-long-track", lambda: new_match("marathon", "normal,normal,human"), "enter", "Track"),
    ("editor", lambda: editor_of("goose-guard"), "down down right right", "E Rickyard"),
    (
        "editor-problems",
        lambda: editor_of("islands"),
        "down down down down down right right right right right right a p",
        "cannot be reached",
    ),
    ("editor-start", lambda: lambda: EditorScreen(Draft(Path("new.yaml"), Library())), "", "start from?"),
    ("editor-chicken", lambda: editor_of("golden-goose"), "", "It plays"),
    ("hint", lambda: new_match("chicken", "normal,human", ROLLED), "t t", "exact chance"),
    ("review", lambda: lambda: ReviewScreen(recorded("chicken-2-players"), GameScreen), "", "accuracy"),
    ("review-dice", lambda: lambda: ReviewScreen(recorded("chicken-jumps"), GameScreen), "f", "expected"),
    ("puzzles", lambda: TitleScreen, ">Puzzles", "harder each time"),
    ("typed-move", lambda: war(), ": a t tab", "attack E"),
    ("log", lambda: war(f"{ATTACK}, fight, fight, dice 4 1 2 / 3 1 2"), "g", "Dice:"),
    ("replay", lambda: replay_of("bangar-4-players-round-limit"), "end up up", "Replay"),
]
ROOMY = ["title", "set-up-bangar", "bangar-target"]
BOARDS = ["bangar-regions-trails-threats", "bangar-sea-routes", "bangar-lose", "chicken-race", "review", "editor"]
CASES = [
    *((*case, SMALL) for case in SCREENS),
    *((*case, LARGE) for case in SCREENS if case[0] in ROOMY + BOARDS),
    *((*case, HUGE) for case in SCREENS if case[0] in BOARDS),
]


def showing(keys, words):
    async def run_before(pilot):
        await pilot.pause()
        await (player := Player(pilot)).settle()
        await player.press(keys)
        assert await player.sees(words)

    return run_before


@pytest.mark.parametrize(
    ("page", "keys", "words", "size"), [pytest.param(*c[1:], id=f"{c[0]}-{c[-1][0]}") for c in CASES]
)
def test_screen(snap_compare, page, keys, words, size):
    assert snap_compare(app_at(page()), terminal_size=size, run_before=showing(keys, words))


@pytest.mark.parametrize("size", [SMALL, LARGE, HUGE], ids=["80", "120", "200"])
def test_hint_before_forts_and_walls(snap_compare, monkeypatch, size):
    # The advice is fixed, so that fitting the coach anew changes no picture.
    advice = [Option("attack G E pcc", 0.54), Option("end", 0.4)]
    monkeypatch.setattr(BangarAdvisor, "handicaps", lambda *_: (0, 0))
    monkeypatch.setattr(BangarAdvisor, "contrast", lambda *_: Contrast("goal", "makes no attack", "opens the road"))
    monkeypatch.setattr(BangarAdvisor, "options", lambda *_: advice)
    match = new_match("cockcrow-keep", "human,human", "muster A c")
    assert snap_compare(app_at(match), terminal_size=size, run_before=showing("t", "Hint 1 of 2"))


def test_tutor_and_bar(snap_compare, folders):
    folders.settings.write_text("pace: instant\ntips: false\ntutor: true\nchances: true\n")
    match = new_match("chicken", moves="roll, dice chicken fox fox egg", target=1)

    async def run_before(pilot):
        await showing("", "marks this game as assisted")(pilot)
        await showing("r", "Are you sure?")(pilot)

    assert snap_compare(app_at(match), run_before=run_before)


def test_too_small(snap_compare):
    assert snap_compare(app_at(), terminal_size=(60, 12), run_before=showing("", "too small"))


def test_saved_games(snap_compare, folders, monkeypatch):
    noon = saved.datetime(2026, 3, 14, 12).timestamp()
    monkeypatch.setattr(rows, "time", SimpleNamespace(time=lambda: noon))
    for match in (recorded("chicken-shared-win"), recorded("bangar-double-armies"), war()):
        Store(folders.store).save(match, None)
    assert snap_compare(app_at(), run_before=showing(">Saved", "unfinished"))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (">Settings", "Animation"),
        (">Make", "oops.yaml:1: there is no scenario"),
        (">Make down enter : h o m e / s c e n a r i o s enter", "oops.yaml"),
    ],
    ids=["settings", "workshop", "file-picker"],
)
def test_screen_with_paths(snap_compare, folders, tmp_path, monkeypatch, keys, words):
    folders.scenarios.mkdir()
    (folders.scenarios / "farm.yaml").write_text("extends: duel")
    (folders.scenarios / "oops.yaml").write_text("extends: dual")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Folders, "usual", lambda: Folders.under(Path("home")))  # the screen shows the paths
    assert snap_compare(app_at(), run_before=showing(keys, words))


@pytest.mark.parametrize("theme", ["light", "high-contrast", "colour-blind", "16-colour"])
def test_theme(snap_compare, folders, theme):
    folders.settings.write_text(f"pace: instant\ntips: false\ntheme: {theme}")
    placed = "place G ccc, place H iip, place F pp, place Q ipc, place M i, place I c, place E i, place L p"
    match = new_match("bangar", "human,human,human,human", f"{placed}, hold, hold, hold, hold", hold_reserve=True)
    assert snap_compare(app_at(match), run_before=showing("enter", "lit neighbour"))
