import pytest

from poultry_tui.content.files import Folders
from poultry_tui.content.loader import Library


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    """No test ever touches the real player's files."""
    monkeypatch.setenv("POULTRY_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return Folders.usual()


@pytest.fixture
def write(tmp_path):
    def write(content, name="mine.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def check(write):
    return lambda content: Library().check(str(write(content)))


@pytest.fixture
def load(check):
    return lambda content: check(content).playable().data


@pytest.fixture
def short_rehearsals(monkeypatch):
    monkeypatch.setattr("poultry_tui.games.bangar.bots.handicaps.REHEARSAL_WORK", 300)
