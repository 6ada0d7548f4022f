import json
import re
from datetime import timedelta
from types import SimpleNamespace

from poultry_tui.daily import leaderboard
from poultry_tui.daily.leaderboard import entries
from poultry_tui.match.results import Outcome
from poultry_tui.storage.local import Store
from poultry_tui.storage.player_saves import PlayerSaves
from tests.daily_wars import TODAY, finish, set_today


def saves_of(party, name):
    [player] = [visitor.player for visitor in party.lobby.visitors.values() if visitor.player.name == name]
    return PlayerSaves(party.lobby.database, player.id, 9)


async def begin(party, name):
    client = await party.enter(name)
    await client.expect("Daily war")
    await client.choose("Daily war")
    await client.expect("Play today's war")
    client.press("enter")
    await client.expect("Claim a territory")
    return saves_of(party, name)


async def test_each_player_has_secret_dice_that_outlast_a_restart_and_a_place(hosting, monkeypatch, folders):
    set_today(monkeypatch)
    party = await hosting()
    anns, bobs = await begin(party, "Ann"), await begin(party, "Bob")
    [game], [bobs_game] = anns.games(), bobs.games()
    seed = anns.load(game.id)[0].seed
    assert len({seed, bobs.load(bobs_game.id)[0].seed, finish(Store(folders.store)).seed}) == 3

    async def export():
        _, text, _ = await party.run("Ann", f"export {game.id}")
        assert str(seed) not in text
        return json.loads(text)

    assert (await export())["result"] is None
    finish(bobs)
    await party.stack.aclose()
    await party.start()
    ann, bob = await party.enter("Ann"), await party.enter("Bob")
    await ann.expect("Claim a territory")
    assert saves_of(party, "Ann").load(game.id)[0].seed == seed
    await bob.expect("Daily war")
    await bob.choose("Daily war")
    await bob.expect("place 1 of 1")
    ann.press("x", "down", "down", "enter")
    await ann.expect("Daily war: resigned")
    assert (await export())["result"]["forfeit"]

    set_today(monkeypatch, TODAY + timedelta(1))
    ann.press("enter")
    await ann.expect("Your result")
    ann.press("right")
    await ann.expect("2027-01-06")
    ann.press("down", "enter")
    await ann.expect(r"(?s)Today.*Nobody.*Yesterday.* 1  Bob +(won|lost).*   Ann +resigned")


async def test_lines_of_text_give_the_aim_the_leaders_and_ones_own_place(hosting, monkeypatch):
    set_today(monkeypatch)
    party = await hosting()
    for name in ("Ann", "Bob"):
        await party.enter(name)
        finish(saves_of(party, name))

    _, said, _ = await party.run("Cat", "plain", "daily\nresign\n")
    before, after = said.split("You resigned")
    assert "The most banked in 9 rounds wins." in before
    for part in (before, after):
        assert re.search(r"leaderboard, of 2 players:\n  1\. Ann, \w+ \S+\n  1\. Bob, ", part)

    monkeypatch.setattr(leaderboard, "SHOWN_IN_LINES", 0)
    _, said, _ = await party.run("Bob", "plain", "daily\n\n")
    assert "players:\n  1. Bob (you), " in said


def test_wins_rank_first_then_margins_and_help_or_resigning_gives_no_place():
    def attempt(margin, won=True, ended=1.0, assisted=False, resigned=False):
        facts = ["human", "spur"], 0, [100 + margin, 100], [int(not won)], assisted, True, {"resigned": resigned}
        return Outcome(1, 1.0, ended, {}, "bangar", "Isle", *facts, [None, 1234])

    attempts = {
        "helped": attempt(90, assisted=True),
        "quitter": attempt(30, won=False, resigned=True),
        "playing": attempt(99, ended=None),
        "wiped out": attempt(50, won=False),
        "close": attempt(1),
        "first": attempt(40),
        "as good": attempt(40),
    }
    user = SimpleNamespace(first_attempts=lambda origin: list(attempts.items()))
    assert [(entry.place, entry.name) for entry in entries(user, TODAY)] == [
        (1, "first"),
        (1, "as good"),
        (3, "close"),
        (4, "wiped out"),
        (None, "helped"),
        (None, "quitter"),
    ]
