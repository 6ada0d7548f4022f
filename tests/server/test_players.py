import asyncio
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import asyncssh
import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.server.accounts.accounts import tidy_name
from tests.server.clients import connect, key_of, serving, until
from tests.terminal import Terminal

MAP = "extends: chicken\nname: Bog trot\njumps: {7: 3}\n"


async def test_a_name_belongs_to_the_key_that_had_it_first(hosting):
    party = await hosting()
    await (await party.enter("Ann")).expect("You are Ann ")
    await (await party.enter("ａnn", key="thief")).expect("The name ann is taken here, so you are ann2")
    await (await party.enter("Ann", key=False)).expect("You are ~Ann ")
    assert (await party.run("Ann", "name Annie"))[0] == 0
    assert "The name Ann is taken" in (await party.run("ann", "name Ann", key="thief"))[2]
    await (await party.enter("Rooster", key="cock")).expect("so you are Rooster2")


@pytest.mark.parametrize(
    ("typed", "name"), [("~~bob", "bob"), ("a\u200bb\x1b", "ab"), ("", "chick"), ("x" * 99, "x" * 20), ("[b]", "[b]")]
)
def test_names_are_tidied(typed, name):
    assert tidy_name(typed) == name


async def test_a_guest_comes_back_by_the_code(hosting, caplog):
    caplog.set_level("INFO", "poultry.server")
    party = await hosting()
    guest = await party.enter("bob", "play bangar", key=False)
    await guest.expect("No more tips")
    guest.press("x")
    await guest.expect("Place my army")
    guest.press(":", "place A i", "enter")
    await guest.expect("You placed")
    guest.press("q")
    code = re.search(r"guest-[a-z-]+", await guest.last_words())[0]
    again = await party.enter(code, key=False)
    await again.expect("You are ~bob")
    await again.choose("Continue")
    await again.expect("●i")
    assert code not in caplog.text
    assert "No guest has that code" in await (await party.enter("guest-ddddd-bbbbb-ccccc", key=False)).last_words()


async def test_showing_another_s_public_key_does_not_make_one_them(hosting):
    party = await hosting()
    await party.run("ann", "upload", MAP)
    (borrowed,) = asyncssh.load_keypairs([key_of("ann")])
    borrowed.sign = asyncssh.load_keypairs([key_of("thief")])[0].sign
    async with connect(party.port, "ann", client_keys=[borrowed, key_of("thief")], password="") as connection:
        done = await connection.run("upload --remove bog-trot")
    assert "You have no upload" in done.stderr


async def test_games_and_settings_are_each_player_s_own(hosting):
    party = await hosting()
    await party.run("ann", "upload --settings", "keys: {roll: z}\npace: instant")
    ann = await party.enter("ann", "play chicken", key="ann")
    await ann.expect("z Roll")
    ann.press("z")
    await until(lambda: party.lobby.database.value("SELECT count(*) FROM games"))
    assert json.loads((await party.run("ann", "export 1"))[1])["moves"][0] == "roll"
    assert "You have no game `1`" in (await party.run("bob", "export 1"))[2]
    bob = await party.enter("bob", "play chicken")
    await bob.expect("r Roll")
    bob.press("t")
    await bob.expect("Mark this game as assisted")
    bob.press("t")
    await bob.expect(r"Hint(?s:.*)\d+\.\d%")


async def test_each_terminal_has_its_own_colours_and_size(hosting, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    party = await hosting()
    rich = await party.enter("ann", "play bangar")
    fair = await party.enter("bob", "play bangar", env={})
    poor = await party.enter("cat", "play bangar", term="vt100", env={})
    for client in (rich, fair, poor):
        await client.expect("Barleyfold")
    depths = [set(re.findall(rb"[34]8;([25]);\d+(?:;\d+;\d+)?", client.received)) for client in (rich, fair, poor)]
    assert depths == [{b"2"}, {b"5"}, set()]
    assert poor.received.isascii()
    rich.resize(160, 50)
    await until(lambda: "Quit" in str(rich).splitlines()[49], rich)
    fair.resize(40, 10)
    await fair.expect("45")


async def test_an_upload_gets_the_errors_of_check(hosting, tmp_path, monkeypatch):
    party, broken = await hosting(), "game: chicken\nrules: {targit: 9}\njumps: 4\n"
    monkeypatch.chdir(tmp_path)
    Path("upload.yaml").write_text(broken)
    status, _, errors = await party.run("ann", "upload", broken)
    assert (status, errors) == (1, CliRunner().invoke(main, ["check", "upload.yaml"]).stderr)


async def test_an_upload_is_there_at_once_for_its_owner_alone(hosting):
    party = await hosting()
    ann = await party.enter("ann")
    await ann.expect("lobby")
    assert "`bog-trot`" in (await party.run("ann", "upload", MAP.replace("\n", "\r\n").encode("utf-16")))[1]
    assert "Choose it" in (await party.run("ann", "upload --theme Mine", 'primary: "#123456"'))[1]
    await ann.choose("New table")
    await ann.expect("Clock")
    ann.press("down", "left")
    await ann.expect("‹ Bog trot")
    assert "Open a file" not in str(ann)
    assert "no scenario `bog-trot`" in await (await party.enter("bob", "play bog-trot")).last_words()
    assert "circle" in (await party.run("ann", "upload", "extends: bog-trot"))[2]
    for parent in ("farm.yaml", "maps/farm.yaml"):
        assert "`poultry show`" in (await party.run("ann", "upload", f"extends: {parent}"))[2]


async def test_no_path_leads_out_of_the_shelf(hosting, tmp_path):
    party = await hosting()
    (secret := tmp_path / "secret.yaml").write_text("game: chicken\nname: Secret")
    for name in (secret, "../../../../../secret.yaml"):
        status, _, errors = await party.run("ann", "upload", f"extends: {name}")
        assert (status, errors.startswith("upload.yaml:1:10: error"), "is a path" in errors) == (1, True, True)
        assert "is a path" in await (await party.enter("ann", f"play {name}")).last_words()
    assert "`x-" in (await party.run("ann", "upload --name ../../x", MAP))[1]
    assert [path.parent.name for path in tmp_path.rglob("x-*.yaml")] == ["scenarios"]


@pytest.mark.parametrize("command", ["ls", "play", "scp -t .", "export 1; id", "play chicken --bot a=sh", "'"])
async def test_any_other_command_gets_the_list(hosting, command):
    status, output, errors = await (await hosting()).run("ann", command)
    assert (status, output, "join CODE" in errors) == (2, "", True)


async def test_there_is_no_sftp_and_no_forwarding(hosting, tmp_path):
    party = await hosting()
    async with connect(party.port, "ann") as connection:
        for attempt in (
            connection.start_sftp_client,
            lambda: connection.open_connection("127.0.0.1", party.port),
            lambda: connection.open_unix_connection(str(tmp_path / "socket")),
            lambda: connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", party.port),
        ):
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await attempt()
        assert "ssh -t" in (await connection.run()).stderr


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client, which .ci/run installs")
async def test_the_real_openssh_client(tmp_path):
    (key := tmp_path / "key").write_bytes(key_of("ann").export_private_key())
    key.chmod(0o600)

    def visit(port):
        options = ["StrictHostKeyChecking=no", f"UserKnownHostsFile={tmp_path}/hosts", "IdentityAgent=none"]
        ssh = ["ssh", "-F", "none", "-p", str(port), "-i", str(key), *(f"-o{option}" for option in options)]
        subprocess.run([*ssh, "ann@127.0.0.1", "upload"], input=MAP.encode(), check=True, capture_output=True)
        with Terminal("-t", "ann@127.0.0.1", "play", "bog-trot", command=ssh) as terminal:
            terminal.expect("Bog trot")
            terminal.press_until("enter", "Rooster's turn")
            terminal.press("q")
            terminal.expect("Your game is saved")
        exported = subprocess.run([*ssh, "ann@127.0.0.1", "export", "1"], check=True, capture_output=True).stdout
        (tmp_path / "game.json").write_bytes(exported)
        subprocess.run([sys.executable, "-m", "poultry_tui", "replay", "--json", tmp_path / "game.json"], check=True)
        with Terminal("-oPubkeyAuthentication=no", "bob@127.0.0.1", command=ssh) as terminal:
            terminal.expect("You are ~bob")

    async with serving() as server:
        await asyncio.to_thread(visit, server.port)
