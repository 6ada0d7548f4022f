import pytest

from poultry_tui.content.shelf import Library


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
