import pytest

from poultry_tui.march.camp import Camp, Start
from poultry_tui.march.format import load_march
from poultry_tui.storage.local import Store
from tests.march.marching import SHORT


@pytest.fixture
def store(folders):
    return Store(folders.store)


@pytest.fixture
def file(write):
    return write(SHORT, "short.yaml")


@pytest.fixture
def camp(store, file):
    return Camp(store, Start(load_march(file)))
