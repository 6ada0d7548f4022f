import codecs

import pytest

from poultry_tui.content.files import decode

TEXT = "name: Mühle „Fuß“ €\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("text", ["", TEXT, "# " + "鶏の戦争" * 200], ids=["empty", "latin", "japanese"])
def test_every_form_of_unicode_is_read_without_a_guess(encoding, mark, text):
    assert decode("file", (mark + text).encode(encoding)) == (text, False)


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_windows_1252_is_a_guess(mark):
    assert decode("file", mark + TEXT.encode("cp1252")) == (TEXT, True)


def test_a_byte_that_fits_no_encoding_does_not_stop_the_rest_being_read():
    assert decode("file", b"name: M\xfchle\n# \x81\n") == ("name: Mühle\n# \ufffd\n", True)
