"""Where the bundled files and the player's own are."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has the bundled folders inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
BUNDLED_KEY = "bundled"
"""What progress in the bundled campaign is stored under."""
YAML_SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True)
class Folders:
    data: Path
    config: Path
    cache: Path

    @classmethod
    def under(cls, home: Path) -> "Folders":
        return cls(home, home, home / "cache")

    @classmethod
    def usual(cls) -> "Folders":
        if home := os.environ.get("POULTRY_HOME"):
            return cls.under(Path(home).expanduser())
        usual = platformdirs.PlatformDirs("poultry", appauthor=False)
        return cls(usual.user_data_path, usual.user_config_path, usual.user_cache_path)

    @property
    def store(self) -> Path:
        return self.data / "games.sqlite3"

    @property
    def settings(self) -> Path:
        return self.config / "settings.yaml"

    @property
    def crashes(self) -> Path:
        return self.cache / "crashes.log"

    @property
    def server(self) -> Path:
        return self.data / "server"

    @property
    def scenarios(self) -> Path:
        return self.data / "scenarios"

    @property
    def generals(self) -> Path:
        return self.data / "generals"

    @property
    def themes(self) -> Path:
        return self.data / "themes"


def is_file(path: Path) -> bool:
    """Unlike Path.is_file, never raises: the path may be anybody's text."""
    return os.path.isfile(path)  # noqa: PTH113


def stamp(path: Path) -> object:
    """A value that changes whenever the file does, for noticing edits."""
    try:
        status = path.stat()
    except OSError:
        return None
    return path, status.st_ino, status.st_mtime_ns, status.st_size


def yaml_files(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return []
    return [p for p in paths if p.suffix.lower() in YAML_SUFFIXES and not p.name.startswith(".") and is_file(p)]
