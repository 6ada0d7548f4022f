import asyncio

from tests.ssh.clients import connect, key_of
from tests.ssh.test_hosting import line_of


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
