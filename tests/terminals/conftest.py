import pytest


@pytest.fixture(autouse=True)
def no_tips(folders):
    folders.config.mkdir(parents=True, exist_ok=True)
    folders.settings.write_text("tips: false\n")
