"""A player's scenarios on a server: by name only, and checked in a worker process."""

from functools import cache
from pathlib import Path

from poultry_tui.content.folders import yaml_files
from poultry_tui.content.loader import Checked, check_file
from poultry_tui.content.problems import Problem, Source
from poultry_tui.content.shelf import Library, by_any_name
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import quoted, suggestion


def pathless(problems: list[Problem]) -> list[Problem]:
    """With each file's name alone: where the server keeps things is the host's business."""
    return [
        problem._replace(place=problem.place._replace(source=Source(Path(source.name).name, source.lines)))
        for problem in problems
        for source in [problem.place.source]
    ]


class UploadLibrary(Library):
    def __init__(self, own: Path | None = None) -> None:
        super().__init__(own)
        self.checked: dict[str, Checked] = {}
        """The result of `check_own`, which a worker process runs."""

    @staticmethod
    @cache
    def bundled_names() -> list[str]:
        return list(Library().files())

    @property
    def has_own(self) -> bool:
        return bool(self.own and yaml_files(self.own))

    def files(self) -> dict[str, Path]:
        """An upload whose name a later release gives to a bundled scenario goes by its file's name."""
        return {name if name == path.stem else path.name: path for name, path in super().files().items()}

    def find(self, name: str, beside: Path | None = None) -> Path:
        files = self.files()
        if path := files.get(name) or by_any_name(files, name):
            return path
        if "/" in name or "\\" in name:
            raise PoultryError(f"{quoted(name)} is a path; on a server, name a scenario that `maps` lists")
        raise PoultryError(f"there is no scenario {quoted(name)}; {suggestion(name, files)}")

    def check(self, name: str) -> Checked:
        if name in self.checked:
            return self.checked[name]
        return _bundled(name) if name in self.bundled_names() else super().check(name)

    def check_text(self, name: str, content: bytes | None = None) -> Checked:
        """Check the upload with this file name, or `content` as if it were that file."""
        assert self.own is not None
        scenario, problems, _ = check_file(self.own / name, self.find, content)
        return Checked(scenario, pathless(problems), {})

    def check_upload(self, name: str, content: bytes, served: dict[str, Path], host: Path) -> tuple[Checked, bool]:
        """As `check_text`, but it may extend one of the `served` files. Also gives whether it does."""
        assert self.own is not None
        borrows = False

        def find(wanted: str, beside: Path) -> Path:
            nonlocal borrows
            if beside.parent != self.own:
                return Library(host).find(wanted, beside)
            borrows |= wanted in served
            return served.get(wanted) or self.find(wanted)

        scenario, problems, _ = check_file(self.own / name, find, content)
        # Warnings about another's file would quote its comments, which are not served.
        shown = [p for p in problems if p.severity == "error" or Path(p.place.source.name).parent == self.own]
        return Checked(scenario, pathless(shown), {}), borrows

    def check_own(self) -> dict[str, Checked]:
        return {id_: self.check_text(path.name) for id_, path in self.files().items() if path.parent == self.own}


@cache
def _bundled(name: str) -> Checked:
    return Library().check(name)
