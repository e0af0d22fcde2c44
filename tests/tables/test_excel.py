import datetime
import sys

import openpyxl
import pytest

from figrepro.base.errors import FigreproError, FigreproWarning

ROWS = [["model", "score"], ["007", 84.4], ["base", 3]]


@pytest.fixture
def workbook(tmp_path):
    def workbook(edit=lambda sheet: None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
            edit(sheet)
        book.save(tmp_path / "book.xlsx")
        return "book.xlsx"

    return workbook


def test_the_table_is_found_below_a_title_on_a_later_sheet(workbook, read_saved):
    table = read_saved(workbook(Notes=[["Read me"]], Data=[["Results"], [], *([None, *row] for row in ROWS)]))
    assert table.labels("model").tolist() == ["007", "base"]
    assert table.numbers("score").tolist() == [84.4, 3]
    assert table.origins.lines.tolist() == [4, 5]


def test_several_sheets_of_data(workbook, read_saved):
    name = workbook(First=ROWS, Second=ROWS[:2])
    with pytest.warns(FigreproWarning, match="`First`, `Second`"):
        assert len(read_saved(name)) == 2
    assert len(read_saved(name, sheet="second")) == 1
    with pytest.raises(FigreproError, match="Did you mean `Second`"):
        read_saved(name, sheet="Secnd")


def test_percentages_dates_and_merged_cells_read_as_shown(workbook, read_saved):
    def edit(sheet):
        sheet.merge_cells("A2:A3")
        sheet["B2"].number_format = sheet["B3"].number_format = "0.0%"

    day = datetime.datetime(2024, 1, 2)
    table = read_saved(workbook(edit, Data=[["model", "score", "day"], ["a", 0.844, day], [None, 1, day]]))
    assert table.labels("model").tolist() == ["a", "a"]
    assert table.numbers("score").tolist() == [84.4, 100]
    assert table.labels("day").names == ("2024-01-02",)


def test_a_damaged_workbook(save, read_saved):
    with pytest.raises(FigreproError, match=r"a.xlsx: .*not a readable Excel workbook"):
        read_saved(save("a.xlsx", b"PK\x03\x04 and no more").name)


def test_without_the_extra(workbook, read_saved, monkeypatch):
    name = workbook(Data=ROWS)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(FigreproError, match=r"pip install .*\[excel\]"):
        read_saved(name)


def test_two_header_rows_with_merged_cells_are_joined(workbook, read_saved):
    def edit(sheet):
        for cells in ("A1:A2", "B1:C1", "D1:E1"):
            sheet.merge_cells(cells)

    rows = [["Model", "MATH", None, "GSM", None], [None, 1, 8, 1, 8], ["Base", 61.5, 66, 80.1, 85]]
    table = read_saved(workbook(edit, Data=rows))
    assert (table.columns, len(table)) == (("Model", "MATH 1", "MATH 8", "GSM 1", "GSM 8"), 1)


def test_dates_are_times(workbook, read_saved):
    rows = [["day", "y"], [datetime.datetime(1970, 1, 2, 1), 1], [datetime.date(1970, 1, 3), 2]]
    assert read_saved(workbook(Data=rows)).times("day").seconds.tolist() == [90_000, 172_800]
