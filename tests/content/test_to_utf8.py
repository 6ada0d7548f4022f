import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.content.settings import read_settings, write_setting
from poultry_tui.core.errors import PoultryError


def open_the_menu():
    assert CliRunner().invoke(main, ["--plain"], input="quit\n").exit_code == 0


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        ("# „groß“, café".encode("cp1252"), "# „groß“, café"),
        ("# Zoë, Иван ".encode() + b"\xe9", "# Zoë, Иван é"),
        (b"\xef\xbb\xbf# M\xfchle \x81", "# Mühle \ufffd"),
    ],
)
def test_stored_settings_become_utf8_and_the_original_stays(folders, stored, text):
    folders.config.mkdir()
    folders.settings.write_bytes(original := stored + b"\r\npace: fast\r\n")
    open_the_menu()
    assert folders.settings.read_bytes() == f"{text}\r\npace: fast\r\n".encode()
    assert (folders.config / "settings.yaml.original").read_bytes() == original
    assert read_settings(folders.settings)[0].pace == "fast"
    assert (folders.config / "text-format").read_text() == "1\n"


def test_afterwards_such_a_file_is_refused_and_never_written(folders):
    open_the_menu()
    folders.settings.write_bytes(data := "# Zoë\n".encode() + b"# \xe9\n")
    open_the_menu()
    (problem,) = read_settings(folders.settings)[1]
    assert (problem.place.line, problem.message.endswith("save it as UTF-8")) == (2, True)
    with pytest.raises(PoultryError, match="left as it is"):
        write_setting(folders.settings, "pace", "fast")
    assert folders.settings.read_bytes() == data
