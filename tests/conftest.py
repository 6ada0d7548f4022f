import pytest

from poultry_tui.content.folders import Folders


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    """No test ever touches the real player's files."""
    monkeypatch.setenv("POULTRY_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return Folders.usual()
