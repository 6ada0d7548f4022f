"""The examples in the manual work, and its references are whole."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from poultry_tui.campaign.format import CAMPAIGN, GROUND, measures_of
from poultry_tui.cli import main
from poultry_tui.cli.making import check_any
from poultry_tui.content import themes
from poultry_tui.content.formats import all_formats, format_of
from poultry_tui.content.keys import all_actions
from poultry_tui.content.loader import Library
from poultry_tui.content.settings import read_settings
from poultry_tui.content.shapes import Fields, Unread
from poultry_tui.games import GAMES
from poultry_tui.march.format import MARCH
from poultry_tui.tui.palette import is_colour
from tests.support import CASES, new_match

ROOT = Path(__file__).parent.parent
FILES = (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md")))
PAGES = {path: path.read_text(encoding="utf-8") for path in FILES}


def blocks(language, text):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def page(name):
    return PAGES[ROOT / "docs" / name]


@pytest.mark.parametrize(
    "example", [block for text in PAGES.values() for block in blocks("yaml", text)], ids=lambda text: text[:25]
)
def test_every_yaml_example_loads_without_a_problem(example, tmp_path):
    (path := tmp_path / "example.yaml").write_text(example, encoding="utf-8")
    (tmp_path / "dash.yaml").write_text(blocks("yaml", page("own-campaigns.md"))[1], encoding="utf-8")
    if example.startswith("# settings"):
        assert read_settings(path)[1] == []
    elif example.startswith("# themes"):
        assert themes.read_theme(path, is_colour).problems == []
    else:
        assert check_any(str(path), Library()) == []


def test_the_commands_of_your_first_map_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("farm.yaml").write_text(blocks("yaml", page("first-map.md"))[0])
    Path("world.map").write_bytes((CASES / "risk" / "conquest.map").read_bytes())
    for line in "".join(blocks("sh", page("first-map.md"))).splitlines():
        words = shlex.split(line.partition(">")[0].replace("--games 500", "--games 3 --jobs 1"), comments=True)
        result = CliRunner().invoke(main, words[1:])
        assert result.exit_code == 0 or "needs a terminal" in result.stderr, line


def test_the_python_example_runs_to_a_result(capsys):
    [example] = blocks("python", page("dev/bots.md"))
    exec(example, {})
    assert re.fullmatch(r"seats \(\d,\) won with \(\d+, \d+, \d+\)\n", capsys.readouterr().out)


def test_the_example_of_a_built_in_bot_plays():
    exec(blocks("python", page("dev/contributing.md"))[0], names := {})
    match = new_match("chicken")
    bot = names["TimidRacer"](match.game)
    while not match.result:
        match.throw() if match.to_move is None else match.replay(bot.decide(match.state, match.luck()))
    assert "reroll" not in match.moves


def keys_of(shape):
    for name, field in shape.fields.items() if isinstance(shape, Fields) else ():
        if not isinstance(field.shape, Unread):
            yield name
            yield from keys_of(getattr(field.shape, "item", None) or getattr(field.shape, "value", field.shape))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("scenarios.md", [f"`{key}`" for format_ in all_formats().values() for key in keys_of(format_.shape)]),
        ("settings.md", [f"`{key}`" for key in keys_of(themes.shape(is_colour))]),
        (
            "settings.md",
            [f"| `{name}` | `{'` `'.join(action.keys.split())}` |" for name, action in all_actions().items()],
        ),
        ("own-campaigns.md", [f"`{key}`" for key in (*keys_of(CAMPAIGN), *GROUND)]),
        ("own-campaigns.md", [f"`{key}`" for game in GAMES for key in (*measures_of(game), *format_of(game).tips)]),
        ("march.md", list(keys_of(MARCH))),
        ("bundled.md", [f"| `{name}` |" for name in Library().files()]),
        ("commands.md", [f"`poultry {name}" for name in main.commands]),
    ],
)
def test_a_reference_leaves_nothing_out(name, words):
    assert [word for word in words if word not in page(name)] == []


def flags_of(command):
    yield from (param.opts[0] for param in command.params if param.opts[0].startswith("--"))
    for subcommand in getattr(command, "commands", {}).values():
        yield from flags_of(subcommand)


def test_every_flag_is_documented():
    documented = set(re.findall(r"--[\w-]+", "\n".join(PAGES.values())))
    assert set(flags_of(main)) - documented == set()


def anchors(text):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[path]):
        target = (path.parent / file).resolve() if file else path
        assert target.exists()
        assert not heading or heading in anchors(PAGES[target])
