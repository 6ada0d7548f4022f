"""The host's commands that do their own work: running the server, opening its database, and backing it up."""

import asyncio
import gc
import ipaddress
import logging
import os
import shutil
import signal
import sys
import tempfile
import warnings
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from poultry_tui.content.files import Folders, make_folder, sync_file, sync_folder
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, printable
from poultry_tui.server import LOG, log
from poultry_tui.server.control import SOCKET_NAME
from poultry_tui.storage.server import FILE_NAME, LOCK_NAME, Access, ServerDatabase

if TYPE_CHECKING:
    from poultry_tui.server.roster import Roster
    from poultry_tui.server.server import Server


def prepare_process(folders: Folders) -> None:
    """Set up the log and the environment. Call this before importing `Server`, which imports asyncssh."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    LOG.addHandler(handler)
    LOG.setLevel(logging.INFO)
    logging.getLogger("asyncssh").addHandler(logging.NullHandler())
    warnings.filterwarnings("ignore", module="asyncssh")  # of old ciphers, which a host can do nothing about
    try:
        Path.home()
    except RuntimeError:  # asyncssh wants one, though it reads nothing there, and a service's user may have none
        os.environ["HOME"] = str(folders.data)


async def serve(server: "Server", host: str, port: int) -> None:
    loop = asyncio.get_running_loop()
    signals: asyncio.Queue[None] = asyncio.Queue()
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if (number := getattr(signal, name, None)) and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(signals.put_nowait, None))
    async with server.listening(host, port):
        # A full garbage collection pauses every player. These make it shorter and rare; Roster asks for one as needed.
        gc.freeze()
        # The first threshold counts objects made less those freed. A high one would let players' canvases pile up.
        gc.set_threshold(100, 0, 500_000)
        print(_welcome(server, host), flush=True)
        await signals.get()
        await warn_of_stop(server.roster, server.limits.warning_seconds, signals.get)
        log("stopping")


async def warn_of_stop(roster: "Roster", seconds: float, hurried: Callable[[], Coroutine[None, None, object]]) -> None:
    """Returns when the time is up, when the last player has left, or when `hurried` does."""
    if not (roster.terminals and seconds):
        return
    log(f"stopping in {seconds:g} s, to warn {count(len(roster.terminals), 'player')}; a second Ctrl-C stops at once")
    roster.announce(f"The server stops in {seconds:g} s. Every game is saved.")
    waits = [asyncio.create_task(hurried()), asyncio.create_task(roster.emptied())]
    await asyncio.wait(waits, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    for wait in waits:
        wait.cancel()


def _welcome(server: "Server", host: str) -> str:
    reach = f"Only the keys in {server.authorized_keys} may come in." if server.authorized_keys else ""
    with suppress(ValueError):
        if ipaddress.ip_address("127.0.0.1" if host == "localhost" else host).is_loopback:
            reach = f"Only this machine can connect. To let friends in, start it with --host 0.0.0.0. {reach}"
    lines = [
        "Poultry is serving. To play, with any name in place of NAME:",
        "",
        f"    {server.lobby.lounge.address.command('NAME')}",
        "",
        f"Host key: {server.key.get_fingerprint()} (ED25519)",
        reach.strip() or "Anyone who can reach this port may play. --authorized-keys FILE makes it invite-only.",
        f"Games are kept in {server.folders.server}. Ctrl-C stops the server.",
    ]
    return "\n".join(map(printable, lines))


@contextmanager
def open_database(folders: Folders, access: Access = Access.READ, writing: bool = False) -> Iterator[ServerDatabase]:
    folder = folders.server
    with ExitStack() as stack:
        try:
            (folder / FILE_NAME).stat()
            if not (writing or os.access(folder, os.W_OK)):  # even to read, SQLite makes files beside this one
                folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                for file in folders.server.glob(f"{FILE_NAME}*"):
                    shutil.copyfile(file, folder / file.name)
        except FileNotFoundError:
            raise PoultryError(printable(f"No server has run from {folder}. `poultry serve` starts one.")) from None
        except OSError as error:
            raise PoultryError(printable(f"Cannot read {folders.server}: {error.strerror}.")) from None
        yield stack.enter_context(closing(ServerDatabase(folder, access=access)))


def back_up(folders: Folders, target: Path) -> None:
    """Copy the server's data to a folder that can serve as a POULTRY_HOME. The server may be running.

    The copy is made under a hidden name and then renamed, so it is whole or absent.
    """
    with open_database(folders, Access.AS_IT_IS) as database:
        try:
            target = target.resolve()
            sources = [folder for folder in (folders.scenarios, folders.generals, folders.server) if folder.is_dir()]
            for source in sources:
                if (target / source.name).exists():
                    raise PoultryError(printable(f"{target / source.name} is already there. Name a new folder."))
            nearest = next(folder for folder in (target, *target.parents) if folder.exists())
            with tempfile.TemporaryDirectory(dir=nearest, prefix=".poultry-backup-") as hidden:
                (draft := Path(hidden, "draft")).mkdir(0o700)
                for source in sources:
                    skipped = (f"{FILE_NAME}*", LOCK_NAME, SOCKET_NAME, ".*") if source == folders.server else ()
                    _copy(source, draft / source.name, skipped, outside=(draft,))
                database.copy_to(Folders.under(draft).server / FILE_NAME)
                _publish(draft, target, [source.name for source in sources])
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
            raise PoultryError(printable(f"Nothing is backed up to {target}. {cause}.")) from None


def _copy(source: Path, copy: Path, skipped: tuple[str, ...], outside: tuple[Path, ...]) -> None:
    """Links are followed, and one that leads nowhere is left out. `outside` has the folders that it must not hold."""
    if any(folder.is_relative_to(source.resolve()) for folder in outside):
        if outside[0].is_relative_to(source.resolve()):
            raise PoultryError(printable(f"The backup would be inside {source}, which it copies. Name another folder."))
        raise PoultryError(printable(f"Nothing is backed up, since the link {source} leads round in a circle."))
    copy.mkdir(0o700)
    for path in source.iterdir():
        if any(map(path.match, skipped)):
            continue
        if path.is_dir():
            _copy(path, copy / path.name, tuple(each for each in skipped if each == ".*"), (*outside, source.resolve()))
        elif path.is_file():
            shutil.copyfile(path, copy / path.name)
            sync_file(copy / path.name)
            shutil.copystat(path, copy / path.name)
    sync_folder(copy)


def _publish(draft: Path, target: Path, names: list[str]) -> None:
    """A folder that is there already gets the parts one by one, and the last of them is the server's."""
    sync_folder(Folders.under(draft).server)
    sync_folder(draft)
    if target.exists():
        for name in names:
            (draft / name).rename(target / name)
        sync_folder(target)
    else:
        make_folder(target.parent)
        draft.rename(target)
        sync_folder(target.parent)
