"""What a shell is told, and how a command line is read."""

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.match.external_bot import split_command


def ask(instruction, **env):
    return CliRunner().invoke(main, prog_name="poultry", env={"_POULTRY_COMPLETE": instruction} | env).stdout


def test_the_zsh_script_starts_the_completion_system_if_nobody_has():
    script = ask("zsh_source")
    assert script.startswith("#compdef poultry\n")
    assert script.index("compinit") < script.index("compdef _poultry_completion")


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("simulate chicken --records", "dir"),
        *((line, "file") for line in ("serve --authorized-keys", "host backup", "edit", "resume", "replay", "check")),
    ],
)
def test_paths_complete(line, kind):
    words = f"poultry {line} ./"
    assert ask("bash_complete", COMP_WORDS=words, COMP_CWORD=str(words.count(" "))).strip() == f"{kind},./"


@pytest.mark.parametrize(
    ("command", "windows", "words"),
    [
        (r'"C:\Program Files\py.exe" C:\bots\a.py', True, [r"C:\Program Files\py.exe", r"C:\bots\a.py"]),
        (r"""py "" --name="a b" C:\O'Neil\#1.py""", True, ["py", "", "--name=a b", r"C:\O'Neil\#1.py"]),
        (r"'my bots/a.py' b\ c", False, ["my bots/a.py", "b c"]),
    ],
)
def test_a_bots_command_loses_its_quotes(command, windows, words):
    assert split_command(command, windows) == words
