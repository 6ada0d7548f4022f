import codecs

import pytest

from poultry_tui.content.files import decode
from poultry_tui.content.problems import ContentError

TEXT = "name: Mühle „Fuß“ €\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("text", ["", TEXT, "# " + "鶏の戦争" * 200], ids=["empty", "latin", "japanese"])
def test_every_form_of_unicode_is_read(encoding, mark, text):
    assert decode("file", (mark + text).encode(encoding)) == text


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_anything_else_is_refused_with_its_place(mark, end):
    with pytest.raises(ContentError, match=r"^file:2:8: error: .*save it as UTF-8"):
        decode("file", mark + f"# Zoë{end}".encode() + TEXT.encode("cp1252"))


def test_utf_16_that_is_cut_short_is_refused():
    with pytest.raises(ContentError, match=r"^file:2:.*save it as UTF-8"):
        decode("file", (TEXT * 2).encode("utf-16")[:-3])


def test_byte_order_marks_are_dropped_from_files_that_were_joined():
    assert decode("file", TEXT.encode("utf-8-sig") * 2) == TEXT * 2
