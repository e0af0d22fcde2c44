import pytest

from figrepro.extract.model.numerals import parse_numeral, parse_offset, readings


@pytest.mark.parametrize(
    ("labels", "values"),
    [
        (["10³", "2 × 10⁻¹", "2⁵", "10⁰˙⁵"], [1000, 0.2, 32, 10**0.5]),
        (["2e22", "5e−07", "1E+3"], [2e22, 5e-7, 1000]),
        (["−0.5", "-.5", "–2", "+3"], [-0.5, -0.5, -2, 3]),
        (["1,000", "12,345.5", "1 000 000"], [1000, 12345.5, 1e6]),
        (["0,5", "0,125", "1,25"], [0.5, 0.125, 1.25]),
        (["0", "32K", "1.5M", "7B"], [0, 32e3, 1.5e6, 7e9]),
        (["64 B", "1 KiB", "1 MiB"], [64, 1024, 2**20]),
        (["500", "1kB", "2kB"], [500, 1000, 2000]),
        (["500 µs", "5 ms", "1 s"], [5e-4, 5e-3, 1]),
        (["10 ms", "20 ms"], [10, 20]),
        (["0%", "50%"], [0, 50]),
        (["2×", "4×"], [2, 4]),
        (["−$5", "$1,200"], [-5, 1200]),
    ],
)
def test_labels(labels, values):
    reading = readings([parse_numeral(label) for label in labels])[0]
    assert [numeral.value for numeral in reading] == pytest.approx(values)


@pytest.mark.parametrize(
    "words", ["", "GPT-4", "2020-01", "1/4", "1.2.3", "10 20", "1e999", "9⁹⁹⁹⁹", "12:30"]
)
def test_other_text_is_no_number(words):
    assert parse_numeral(words) is None


def test_unlike_units_make_no_scale():
    assert readings([parse_numeral("30 min"), parse_numeral("1 kg")]) == []


@pytest.mark.parametrize(
    ("words", "offset"),
    [("1e6", (1e6, 0)), ("·10⁻³", (1e-3, 0)), ("+2.01e3", (1, 2010)), ("1e−5−1", (1e-5, -1)), ("10", None)],
)
def test_offsets(words, offset):
    assert parse_offset(words) == (offset and pytest.approx(offset))
