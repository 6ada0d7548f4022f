import asyncio
import base64
import hashlib

import asyncssh
import pytest
from asyncssh.packet import Byte, String, UInt32

from tests.server.clients import connect, key_of
from tests.server.openssh import key_file, needs_openssh, ssh
from tests.server.test_hosting import line_of


async def test_a_crowd_that_arrives_at_once_gets_in(hosting):
    party = await hosting()
    waiting = [await asyncio.open_connection("127.0.0.1", party.port) for _ in range(150)]
    assert {await reader.readline() for reader, _ in waiting} == {b"SSH-2.0-Poultry\r\n"}
    answers = await asyncio.gather(*(party.run(f"hen{number}", "export 1") for number in range(20)))
    assert all("You have no game" in errors for _, _, errors in answers)
    for _, writer in waiting:
        writer.close()


async def test_an_invited_key_may_come_late_in_a_full_agent(hosting, tmp_path):
    (keys := tmp_path / "keys").write_text(line_of("ann"))
    party = await hosting(keys)
    async with connect(party.port, "ann", client_keys=[*map(key_of, range(20)), key_of("ann")]) as connection:
        assert "You have no game" in (await connection.run("export 1")).stderr


def players(party):
    return {player.name: player.credential for player, _ in party.lobby.accounts.everyone()}


async def inviting(hosting, tmp_path, lines):
    (keys := tmp_path / "keys").write_text(lines)
    return await hosting(keys)


@needs_openssh
@pytest.mark.parametrize("invited", [False, True])
async def test_a_skipped_passphrase_leaves_the_key_that_signs(hosting, tmp_path, invited):
    party = await (inviting(hosting, tmp_path, line_of("old") + line_of("ann")) if invited else hosting())
    await ssh(party.port, "ann", "export 1", key_file(tmp_path, "old", locked=True), key_file(tmp_path, "ann"))
    assert players(party) == {"ann": key_of("ann").get_fingerprint()}


@pytest.mark.parametrize(("keys", "name"), [(["bob"], "bob"), ([], "~bob")])
async def test_a_key_with_a_wrong_signature_counts_for_nothing(hosting, keys, name):
    party = await hosting()
    (borrowed,) = asyncssh.load_keypairs([key_of("ann")])
    borrowed.sign = asyncssh.load_keypairs([key_of("bob")])[0].sign
    async with connect(party.port, "bob", client_keys=[borrowed, *map(key_of, keys)], password="") as connection:
        await connection.run("export 1")
    assert list(players(party)) == [name]
    assert key_of("ann").get_fingerprint() not in players(party).values()


@needs_openssh
@pytest.mark.parametrize("name", ["hen🐔", "דנה1", "%u/.."])
async def test_any_name_gets_in(hosting, tmp_path, name):
    party = await hosting()
    await ssh(party.port, name, "export 1", key_file(tmp_path, "ann"))
    await ssh(party.port, name, "export 1")
    assert set(players(party)) == {name, f"~{name}"}


@pytest.mark.parametrize(
    ("options", "admitted"),
    [
        ('expiry-time="20200101"', False),
        ('expiry-time="29990101"', True),
        ('from="192.0.2.*"', False),
        ('FROM="127.0.0.0/8",no-port-forwarding,no-user-rc', True),
        ('restrict,permitopen="localhost:80"', True),
    ],
)
@pytest.mark.parametrize("name", ["ann", ""])
async def test_options_that_decide_who_comes_in(hosting, tmp_path, options, admitted, name):
    party = await inviting(hosting, tmp_path, f"{options} {line_of('ann')}")
    try:
        await party.run(name, "export 1", key="ann")
    except asyncssh.PermissionDenied:
        assert not admitted
    assert bool(players(party)) == admitted


async def test_options_that_shape_a_session(hosting, tmp_path):
    lines = f'command="export 7",no-pty {line_of("ann")}environment="LC_ALL=C" {line_of("bob")}'
    party = await inviting(hosting, tmp_path, lines)
    assert "You have no game `7`" in (await party.run("ann", "upload"))[2]
    with pytest.raises(asyncssh.ChannelOpenError, match="PTY"):
        await party.enter("ann", key="ann")
    bob = await party.enter("bob", key="bob")
    await bob.expect("lobby")
    assert bob.received.isascii()


def security_key(touched, verified):
    """A FIDO key made of software, which reports a touch and a PIN as it is told to."""
    inner, algorithm = key_of("token"), b"sk-ssh-ed25519@openssh.com"
    (pair,) = asyncssh.load_keypairs([inner])
    pair.public_data = String(algorithm) + String(inner.public_data[-32:]) + String("ssh:")
    pair.algorithm = pair.sig_algorithm = algorithm
    pair.sig_algorithms = (algorithm,)
    state = Byte(touched + 4 * verified) + UInt32(1)

    def sign(data):
        signed = hashlib.sha256(b"ssh:").digest() + state + hashlib.sha256(data).digest()
        return String(algorithm) + String(inner.sign(signed, b"ssh-ed25519")[-64:]) + state

    pair.sign = sign
    return pair, f"{algorithm.decode()} {base64.b64encode(pair.public_data).decode()}"


@pytest.mark.parametrize(
    ("option", "touched", "verified", "admitted"),
    [
        ("", True, False, True),
        ("", False, False, False),
        ("no-touch-required", False, False, True),
        ("verify-required", True, False, False),
        ("verify-required", True, True, True),
    ],
)
async def test_options_of_security_keys(hosting, tmp_path, option, touched, verified, admitted):
    pair, line = security_key(touched, verified)
    party = await inviting(hosting, tmp_path, f"{option} {line}")
    try:
        async with connect(party.port, "ann", client_keys=[pair]) as connection:
            await connection.run("export 1")
    except asyncssh.PermissionDenied:
        assert not admitted
    assert bool(players(party)) == admitted


@pytest.mark.parametrize("option", ["cert-authority", 'principals="ann"', 'tunnel="0"', "no-ptty", "verify-required"])
async def test_an_option_that_cannot_be_honoured_refuses_its_line_by_name(hosting, tmp_path, caplog, option):
    caplog.set_level("INFO", "poultry.server")
    party = await inviting(hosting, tmp_path, f"{line_of('bob')}no-pty,{option} {line_of('ann')}")
    assert f"keys:2:1: warning: this line lets nobody in: `{option.partition('=')[0]}`" in caplog.text
    with pytest.raises(asyncssh.PermissionDenied):
        await party.run("ann", "export 1")
    assert "You have no game" in (await party.run("bob", "export 1"))[2]
