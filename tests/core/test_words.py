import pytest

from poultry_tui.core.words import count, listed, percent, printable, quoted, span, suggestion


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        (printable("Mühle 水車"), "Mühle 水車"),
        (printable("a\x1b[2J\tb\u202e\x9b\ud800"), "a\ufffd[2J b\ufffd\ufffd\ufffd"),
        (quoted("x" * 50), f"`{'x' * 39}…`"),
        (count(1, "die", "dice"), "1 die"),
        (count(1200, "move"), "1,200 moves"),
        (listed([]), "nothing"),
        (listed("abc", "or"), "a, b or c"),
        (span(range(2, 3)), "2"),
        (span(range(2, 9)), "2 to 8"),
        (suggestion("VALEU", ["name", "value"]), "did you mean `value`?"),
        (suggestion("zzz", ["name", "value"]), "write `name` or `value`"),
    ],
)
def test_wording(made, expected):
    assert made == expected


def test_only_a_certainty_is_shown_as_0_or_100_percent():
    assert [percent(chance) for chance in (0, 0.001, 0.521, 0.999, 1)] == ["0%", "<1%", "52%", ">99%", "100%"]
