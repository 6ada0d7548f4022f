"""The ids of uploads. The same name gives the same id, and so replaces an upload; another name never does."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from poultry_tui.content.folders import yaml_files
from poultry_tui.content.loader import name_in

MAX_ID = 32


def _folded(name: str) -> str:
    """Names that differ only in letter case, or in what is between their words, are the same."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).lower())
    return "-".join(re.findall(r"[^\s_-]+", plain))


def slug(name: str) -> str:
    """The name's letters and digits, as far as they fit in an id. Empty if it has none."""
    runs = groupby(_folded(name), lambda char: unicodedata.category(char)[0] in "LMN")
    return "-".join("".join(run) for is_word, run in runs if is_word)[:MAX_ID].strip("-")


def _unique_id(name: str) -> str:
    digest = hashlib.sha256(_folded(name).encode(errors="replace")).hexdigest()[:6]
    return f"{slug(name)[: MAX_ID - 7].strip('-') or 'map'}-{digest}"


def with_id(paths: Iterable[Path], id_: str) -> Path | None:
    """The file with that id or file name: exactly, or else in another letter case."""
    paths = list(paths)
    exact = (path for path in paths if id_ in (path.stem, path.name))
    alike = (path for path in paths if id_.lower() in (path.stem.lower(), path.name.lower()))
    return next(exact, None) or next(alike, None)


def path_for(name: str, folder: Path, taken: Iterable[str] = (), is_title: bool = False) -> Path:
    """Where the upload of that name goes. An id in `taken` is another's, and gets `my-` before it.

    A title, which is in the file, gets its `slug` while no other name has that. A name from the command line is not
    stored, so it gets its slug only if that spells it out. Otherwise a hash of the name is added.
    """
    files = yaml_files(folder)
    if not is_title and (named := with_id(files, name)):
        return named
    name = name if is_title else re.sub(r"\.ya?ml$", "", name, flags=re.IGNORECASE)
    plain, unique = slug(name), _unique_id(name)
    if found := with_id(files, unique):
        return found
    id_ = f"my-{plain}" if plain in set(taken) else plain
    holder = with_id(files, id_)
    title = name_in(holder) if holder else name
    if is_title:
        is_free = _folded(title) == _folded(name)
    else:
        # It may be here by its title, which is another name.
        is_free = plain == _folded(name) and (_folded(title) == plain or slug(title) != plain)
    return (holder or folder / f"{id_}.yaml") if plain and is_free else folder / f"{unique}.yaml"
