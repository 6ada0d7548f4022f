import pytest


@pytest.fixture(autouse=True)
def no_waiting(folders):
    folders.config.mkdir(parents=True, exist_ok=True)
    folders.settings.write_text("pace: instant\ntips: false\n")
