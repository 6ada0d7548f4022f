"""The real OpenSSH client, for a server on loopback."""

import asyncio
import os
import shutil

import pytest

from tests.server.clients import key_of

needs_openssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client, which .ci/run installs")


def key_file(folder, name, locked=False):
    """A locked key can be offered but cannot sign, as when its passphrase is skipped."""
    path, key = folder / f"{name}.key", key_of(name)
    path.write_bytes(key.export_private_key("pkcs8-pem", "secret") if locked else key.export_private_key())
    path.chmod(0o600)
    path.with_suffix(".key.pub").write_bytes(key.export_public_key())
    return path


async def start_ssh(port, name, command, *keys):
    options = ["StrictHostKeyChecking=no", f"UserKnownHostsFile={os.devnull}", "IdentityAgent=none", "LogLevel=ERROR"]
    options += [f"IdentityFile={key}" for key in keys] or ["PubkeyAuthentication=no"]
    words = ["-F", "none", "-p", str(port), "-l", name, *(f"-o{option}" for option in options), "127.0.0.1", command]
    pipe, environment = asyncio.subprocess.PIPE, os.environ | {"SSH_ASKPASS": "true", "SSH_ASKPASS_REQUIRE": "force"}
    return await asyncio.create_subprocess_exec("ssh", *words, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)


async def ssh(*arguments):
    """The exit status, output and errors."""
    process = await start_ssh(*arguments)
    output, errors = await process.communicate(b"")
    return process.returncode, output.decode(), errors.decode()
