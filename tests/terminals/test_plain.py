import re

import pytest
from click.testing import CliRunner

from poultry_tui.campaign.format import bundled_campaign
from poultry_tui.campaign.missions import begin
from poultry_tui.cli import main
from poultry_tui.match.saves import StoreError
from poultry_tui.plain.session import Plain
from poultry_tui.storage.local import Store
from poultry_tui.tui.user import UserContext
from tests.support import CASES
from tests.terminal import Terminal


def typed(lines, *words):
    result = CliRunner().invoke(main, [*words, "--plain"], input="".join(f"{line}\n" for line in lines))
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.parametrize("game", [("chicken",), ("bangar", "--rule", "max_rounds=4")])
def test_a_whole_game_on_a_dumb_terminal(game, folders):
    with Terminal("play", *game, "--seed", 3, env={"TERM": "dumb"}) as terminal:
        while terminal.process.expect([r"\]: $", r"wins?!"]) == 0:
            assert b"\x1b" not in terminal.process.before
            terminal.press("enter")
    assert Store(folders.store).games()[0].over
    assert " win" in typed([], "replay", "1").splitlines()[-1]


def test_the_menu_starts_a_game_and_then_continues_it(folders):
    output = typed(["bangr", "bangar", "place g pi", "quit"])
    assert "did you mean `bangar`?" in output
    assert "You placed 1 infantry and 1 pike in High Roost." in output
    assert output.endswith("`poultry resume` continues it.\n")
    assert "G, High Roost, worth 4, held by you with 1 infantry and 1 pike" in typed(["", "board high roost"])
    assert len(Store(folders.store).games()) == 1


def test_a_turn_of_bangar_gives_its_marches_with_the_odds():
    moves = ["place G ipc", "place H pp", "hold", "hold", "a", "moves attack g h", "attack G H ipc?", "undo", "board Z"]
    output = typed(moves, "play", "bangar", "--seats", "human,human", "--rule", "hold_reserve=true")
    assert re.search(r"From G, with ipc: attack B, C, F, H \(\d\d% against pp\), M or N\.", output)
    assert "Type more of it" in output
    assert "attack G H pc or attack G H ipc." in output
    assert "Battle for Milletmere" in output
    assert "Taken back." in output
    assert "There is no territory `Z`" in output


def test_help_hints_rules_and_a_refusal():
    output = typed(["help", "rules", "stop", "ro", "hint", "board", "auto"], "play", "chicken", "--seed", "8")
    for words in (
        "Enter alone",
        "foxes",
        "You cannot `stop` now",
        "You rolled",
        "% to win. ",
        "On the table",
        "Round 2",
    ):
        assert words in output


def test_a_game_can_be_resigned_or_played_out():
    assert "Rooster wins!" in typed(["resign"], "play", "chicken")
    assert re.search("wins?!", typed(["finish"], "play", "chicken"))
    assert "only for a game of one person" in typed(["resign"], "play", "chicken", "--seats", "human,human")


class Script:
    """A terminal whose player types these lines. A function among them is called in passing."""

    width = 0

    def __init__(self, *lines):
        self.lines, self.said = list(lines), ""

    def write(self, text):
        self.said += text

    async def read_line(self):
        while self.lines and callable(self.lines[0]):
            self.lines.pop(0)()
        if not self.lines:
            raise EOFError
        return self.lines.pop(0)

    async def pause(self):
        pass


async def test_the_later_of_two_copies_says_that_it_is_practice(folders):
    user, campaign = UserContext(folders), bundled_campaign()
    slot = user.store.save(match := begin(campaign.key, campaign.missions[0]), None)
    script = Script(lambda: user.store.save(user.store.load(slot.id)[0], slot), *[""] * 300)
    await Plain(user, script).play(match, slot, {})
    assert match.result
    before, _, after = script.said.partition("changed in another window, so yours goes on as game 2, for practice.")
    assert (before.count(" move ["), "star" in after.lower()) == (1, False)


def test_quitting_warns_of_a_hint_that_was_not_saved(folders, monkeypatch):
    def full(self, match, slot):
        raise StoreError(self.path, "the disk is full")

    typed(["roll", "quit"], "play", "chicken")
    monkeypatch.setattr(Store, "save", full)
    said = typed(["hint", "quit"], "resume")
    assert "Not saved: games.sqlite3: the disk is full." in said
    assert "mark as assisted could not be saved" in said.splitlines()[-1]


def test_a_move_is_never_made_on_the_id_of_another_letter_case():
    moves = ["place a i", "place b i", "place a ccc", "PLACE A CCC"]
    said = typed(moves, "play", str(CASES / "faults" / "ids-by-case.yaml"), "--seats", "human,human")
    refused, made = said.split("]:")[3:5]
    assert ("placed" in refused, "placed 3 cavalry in Alder" in made) == (False, True)
