"""The files of the maps that players share: `server/shared/PLAYER/ID.yaml`, each of which needs no other."""

from pathlib import Path

from poultry_tui.content.files import make_folder, sync_folder
from poultry_tui.content.folders import Folders, yaml_files
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable, quoted, suggestion

BY = "@"
"""Between a shared map's name and its sharer's. No upload or bundled scenario has one in its id."""
HOST = "host"
"""What follows the `@` in the long id of a scenario of the host's."""
TAKEN_DOWN = ".down"


def owner_of(path: Path) -> int:
    return int(path.parent.name)


class SharedMaps:
    """The files are all the state, so the host's commands work whether or not the server runs."""

    def __init__(self, folders: Folders) -> None:
        self._folder = folders.server / "shared"

    def folder_of(self, player: int) -> Path:
        return self._folder / str(player)

    def files(self) -> dict[str, Path]:
        return {path.stem: path for folder in self._folders() for path in yaml_files(folder)}

    def taken_down(self) -> dict[str, Path]:
        return {path.stem: path for folder in self._folders() for path in sorted(folder.glob(f"*{TAKEN_DOWN}"))}

    def _folders(self) -> list[Path]:
        return [folder for folder in sorted(self._folder.glob("*")) if folder.name.isdecimal()]

    def count_of(self, player: int) -> int:
        return len(yaml_files(self.folder_of(player)))

    def copy_of(self, player: int, upload: str) -> Path | None:
        """Its id keeps the name that the player had when they first shared it."""
        paths = [*self.files().values(), *self.taken_down().values()]
        return next((path for path in paths if owner_of(path) == player and path.stem.partition(BY)[0] == upload), None)

    def new_file(self, player: int, upload: str, sharer: str) -> Path:
        taken, number = {*self.files(), *self.taken_down(), f"{upload}{BY}{HOST}"}, 1
        id_ = f"{upload}{BY}{sharer}"
        while id_ in taken:
            number += 1
            id_ = f"{upload}{BY}{sharer}-{number}"
        return self.folder_of(player) / f"{id_}.yaml"

    def hand_over(self, player: int, heir: int) -> None:
        """When two accounts become one. The maps keep their ids."""
        for path in sorted(self.folder_of(player).glob("*")):
            make_folder(self.folder_of(heir))
            path.replace(self.folder_of(heir) / path.name)
            sync_folder(self.folder_of(heir))

    def take_down(self, id_: str, down: bool = True) -> None:
        """The file is kept under another suffix, which stops the player from simply sharing it again."""
        files = self.files() if down else self.taken_down()
        if id_ not in files:
            advice = suggestion(id_, files) if files else "there is none"
            raise PoultryError(f"{quoted(id_)} is not a map that is {'shared' if down else 'taken down'}; {advice}")
        try:
            files[id_].replace(files[id_].with_suffix(TAKEN_DOWN if down else ".yaml"))
            sync_folder(files[id_].parent)
        except OSError as error:
            raise PoultryError(printable(f"Cannot rename {files[id_]}: {error.strerror}.")) from None
