"""Copying a server's data to a folder that can serve as a POULTRY_HOME."""

import shutil
import tempfile
from pathlib import Path

from poultry_tui.content.files import make_folder, sync_file, sync_folder
from poultry_tui.content.folders import Folders
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.ssh.control import SOCKET_NAME
from poultry_tui.ssh.host import open_database
from poultry_tui.storage.server import FILE_NAME, LOCK_NAME, Access


def back_up(folders: Folders, target: Path) -> None:
    """The copy is made under a hidden name and then renamed, so it is whole or absent. The server may be running."""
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
                    passing = (f"{FILE_NAME}*", LOCK_NAME, SOCKET_NAME, ".*") if source == folders.server else ()
                    _copy(source, draft / source.name, passing, outside=(draft,))
                database.copy_to(Folders.under(draft).server / FILE_NAME)
                _publish(draft, target, [source.name for source in sources])
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
            raise PoultryError(printable(f"Nothing is backed up to {target}. {cause}.")) from None


def _copy(source: Path, copy: Path, passing: tuple[str, ...], outside: tuple[Path, ...]) -> None:
    """Links are followed, and one that leads nowhere is left out. `outside` has the folders that it must not hold."""
    if any(folder.is_relative_to(source.resolve()) for folder in outside):
        if outside[0].is_relative_to(source.resolve()):
            raise PoultryError(printable(f"The backup would be inside {source}, which it copies. Name another folder."))
        raise PoultryError(printable(f"Nothing is backed up, since the link {source} leads round in a circle."))
    copy.mkdir(0o700)
    for path in source.iterdir():
        if any(map(path.match, passing)):
            continue
        if path.is_dir():
            _copy(path, copy / path.name, tuple(each for each in passing if each == ".*"), (*outside, source.resolve()))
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
