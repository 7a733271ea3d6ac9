import gzip
import io
import random
import tracemalloc

import pytest

from bayeshall.errors import InvalidRequest, TooLarge, UnreadableFile
from bayeshall.formats.data import files, writing
from bayeshall.limits import Limits
from bayeshall.text.plain_rows import plain_rows
from bayeshall.text.spreadsheet import numbered_rows
from tests.formats.data.tables import cells, read, workbook

ROWS = "Köln,2,None\nBonn,10,mild\nKöln,?,None\n"
CLEAN = "Stadt,Age,Pain\n" + ROWS
MEANT = {"Stadt": ["Köln", "Bonn", "Köln"], "Age": ["2", "10", None], "Pain": ["None", "mild", "None"]}

AS_SAVED = {
    "clean": CLEAN,
    "gzipped": gzip.compress(CLEAN.encode()),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 and tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows": CLEAN.replace(",", ";").replace("\n", "\r\n").replace("2", "2,0").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "lined up": " Stadt  Age Pain\n Köln     2\tNone \n Bonn    10 mild\n Köln     ? None\n",
    "spaces after commas": CLEAN.replace(",", ", "),
    "declared separator": "sep=:\n" + CLEAN.replace(",", ":"),
    "title": "Patients, by town\n\n" + CLEAN,
    "title filled out": "Patients,,\n,,\n" + CLEAN + ",,\n",
    "comments": "# Exported: today\n# Source: a clinic\n" + CLEAN,
    "comments with commas": "# Town, age, pain\n# Taken in May, June, July\n" + CLEAN,
    "whole numbers with exponents": CLEAN.replace("2", "2.0000000e+00").replace("10", "1.0000000e+01"),
    "title above spaces": "Patients of the clinic by town\n" + CLEAN.replace(",", " "),
    "empty lines": CLEAN.replace("\n", "\n\n"),
    "separator at each end": CLEAN.replace("\n", ",\n"),
    "separator after the rows only": "Stadt,Age,Pain\n" + ROWS.replace("\n", ",\n"),
    "pandas": ",Stadt,Age,Pain\n0,Köln,2.0,None\n1,Bonn,10.0,mild\n2,Köln,,None\n",
    "write.csv": '"","Stadt","Age","Pain"\n"1","Köln",2,"None"\n"2","Bonn",10,"mild"\n"3","Köln",NA,"None"\n',
    "write.table": '"Stadt" "Age" "Pain"\n"1" "Köln" 2 "None"\n"2" "Bonn" 10 "mild"\n"3" "Köln" NA "None"\n',
    "an accent written in two ways": CLEAN.replace("Köln,?", "Ko\u0308ln,?"),
}


@pytest.mark.parametrize("columns", [None, "Stadt, Age, Pain"])
@pytest.mark.parametrize("how", AS_SAVED)
def test_a_file_means_the_same_however_it_was_saved(how, columns):
    data = read(AS_SAVED[how], columns=columns)
    assert cells(data) == MEANT
    assert [column.values for column in data.columns] == [("Bonn", "Köln"), ("2", "10"), ("None", "mild")]


@pytest.mark.parametrize("above", ["", "Patients\n", "Our patients,,\n", "Patients, by town\n"])
def test_a_file_with_no_header_keeps_its_first_row_or_is_refused(above):
    assert cells(read(above + ROWS, columns=list(MEANT))) == MEANT
    with pytest.raises(UnreadableFile):
        read(above + ROWS)


@pytest.mark.parametrize("text", ["1,2\n3,4\n", "1 2 3\n", "yes,no\nno,yes\n", "a,x\nb,y\na,x\n", "1,5;2,5\n3,5;1\n"])
def test_a_first_row_that_looks_like_data_is_no_header(text):
    with pytest.raises(UnreadableFile, match="name its columns in `columns`"):
        read(text)


def test_a_yes_or_a_no_looks_like_data_though_it_never_comes_again():
    with pytest.raises(UnreadableFile, match="Row 1 looks like data"):
        read("sunny,TRUE,no\n" + "rain,FALSE,yes\n" * 3)


def test_a_header_may_begin_as_a_comment_does():
    assert cells(read("# of visits,Ill\n1,a\n2,b\n")) == {"# of visits": ["1", "2"], "Ill": ["a", "b"]}
    assert cells(read("#,Ill\nx,a\n")) == {"#": ["x"], "Ill": ["a"]}


def test_total_is_a_value_if_another_row_has_it_too():
    assert cells(read("Loss\ntotal\npartial\ntotal\n")) == {"Loss": ["total", "partial", "total"]}


def test_the_names_of_rows_are_left_out_as_r_writes_them():
    text = '"Cylinders" "Gears"\n"Mazda RX4" 6 4\n"Datsun 710" 4 4\n"Valiant" 6 3\n'
    assert cells(read(text)) == {"Cylinders": ["6", "4", "6"], "Gears": ["4", "4", "3"]}


def test_a_header_that_looks_like_data_can_be_confirmed():
    assert cells(read("0,1\n1,1\n0,1\n", columns="0,1")) == {"0": ["1", "0"], "1": ["1", "1"]}
    assert "'smoker' could be a value" in read("smoker,age\nsmoker,3\nno,4\n").notes[0]


def test_values_that_are_like_the_names_of_columns_are_no_header():
    assert cells(read("b,a\nA,B\na,b\n", columns="A,B")) == {"A": ["b", "A", "a"], "B": ["a", "B", "b"]}
    assert cells(read("a,b\nb,a\n", columns="A,B")) == {"A": ["a", "b"], "B": ["b", "a"]}


def test_a_first_row_with_values_missing_is_no_title():
    assert cells(read("rare,,\na,b,c\n", columns="X,Y,Z")) == {"X": ["rare", "a"], "Y": [None, "b"], "Z": [None, "c"]}


def test_one_column_may_have_spaces_in_its_values():
    assert cells(read("City\nNew York\nSan Jose\n")) == {"City": ["New York", "San Jose"]}


def test_rows_are_numbered_as_in_the_file_and_nothing_is_left_out_silently():
    data = read("Survey\n\nA,B\nx,y\n\n,\nx,z\n , \n?,NA\n")
    assert list(map(data.row_number, range(len(data)))) == [4, 7, 9]
    assert data.notes == (
        "Row 6 holds nothing and is left out, and so is 1 more.",
        "Row 1 is taken for a title, and left out: 'Survey'.",
    )


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        ("A,B\n0,1\n1,0\n1,0,1\n", None, "Row 4 has 3 cells, and the table has 2 columns"),
        ("A,B\n\n0\n1,0\n0,0\n", None, "Row 3 has 1 cell,"),
        ("A,B\n1,0,1\n1,0,1\n", None, "Row 2 has 3 cells"),
        ("0,1\n1,0\n", "A,B,C", "`columns` names 3, but the file's rows have 2"),
        ("0,1,1\n1,0,1\n", "A,B", "`columns` names 2, but the file's rows have 3"),
        ("A,B\n0,1\n1,0\n", "X,Y", "Row 1 looks like a header, with other names"),
        ("A,B\n" + "u,v\n" * 10, "X,Y", "Row 1 looks like a header, with other names"),
        ("A,B\nyears,kg\n" + "1,2\n" * 10, None, "Rows 1 and 2 both look like a header"),
        ("A,B\n0,1\nA,B\n1,0\n", None, "Row 3 is the same as row 1"),
        ("A,B\nx,1\ny,2\nTotal,3\n", None, "Row 4 begins 'Total', as a row of totals does"),
        ("A,A\n0,1\n", None, "Two columns are called 'A'"),
        ("A,,C\n0,,1\n0,5,1\n", None, "row 3, column 2: there is a value, '5'"),
        ('A,B\n0,1\n0,"1\n1,1\n', None, "line 3: a quote is never closed"),
        ("A,B\n0,1\n0,\x1b[1m\n", None, "row 3, column 'B': .* cannot be printed"),
        ("A,B\n", None, "no rows"),
        (" \n", None, "empty"),
        (bytes(range(256)), None, "not text"),
        (gzip.compress(CLEAN.encode())[:-9], None, "gzip file is damaged"),
        (b"PK\x03\x04 and no more", None, "workbook cannot be opened"),
        (workbook({"A1": "A", "XFD1048576": 1}), None, "stray cell"),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else None,
)
def test_a_fault_is_named(content, columns, message):
    with pytest.raises(UnreadableFile, match=message):
        read(content, columns=columns)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_of_many_blocks_is_read_whole(encoding, monkeypatch):
    monkeypatch.setattr(files, "_BLOCK_BYTES", 128)
    values = ["plain"] * 50 + random.Random(1).choices(["é", "ñandú", "plain"], k=200) + ["a, b", "é"] * 50
    text = "N,V\r\n" + "".join(f'{row % 7},"{value}"\r\n' for row, value in enumerate(values))
    data = read(gzip.compress(text.encode(encoding)))
    assert cells(data) == {"N": [str(row % 7) for row in range(350)], "V": values}
    assert data.row_numbers.tolist() == list(range(2, 352))


@pytest.mark.parametrize("end", ["", "\n", "\n\n\n"])
def test_how_a_file_ends_does_not_cost_it_the_shortcut(end, monkeypatch):
    monkeypatch.setattr(files, "_add", None)
    data = read("A,B\nx,u\ny,u" + end)
    assert (cells(data), data.row_numbers.tolist(), data.notes) == ({"A": ["x", "y"], "B": ["u", "u"]}, [2, 3], ())


def test_the_shortcut_for_plain_rows_agrees_with_the_general_reader():
    chance, taken = random.Random(0), 0
    usual = ["a", "b", "é", "abcdefgh", "abcdefghi", "x" * 63, "x" * 64, "x" * 70 + "y", "x" * 70 + "z", '"q"']
    awkward = ["", " a", "a ", '""', '"a,b"', '"a""b"', 'a"b', '"', ' "q"', '"q" ', "\t", "\n", ",", "a b"]
    for _ in range(2_000):
        separator, width = chance.choice(", \t"), chance.randint(2, 4)
        rows = (chance.choices(usual * 8 + awkward, k=width) for _ in range(chance.randint(1, 5)))
        text = "".join(separator.join(row) + "\n" for row in rows)
        if found := plain_rows(text, separator, width):
            taken += 1
            expected = [row for _, row in numbered_rows(io.StringIO(text), separator)]
            assert [[found.texts[at] for at in row] for row in found.positions] == expected, repr(text)
    assert 500 < taken < 1_900


def test_cells_that_share_a_hash_stay_apart():
    texts = [str(number) for number in range(20_000)] * 2
    found = plain_rows("".join(f"{text}\n" for text in texts), ",", 1)
    assert [found.texts[at] for at in found.positions[:, 0]] == texts


def test_memory_grows_with_the_codes_and_not_with_the_text():
    def peak(rows):
        content = gzip.compress(b"A,B,C,D\n" + b"moderately high,rather low,unremarkable,very high indeed\n" * rows, 1)
        tracemalloc.start()
        assert len(read(content)) == rows
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    # A row has 57 bytes of text, 4 of codes and 4 for its number.
    assert peak(300_000) - peak(100_000) < 200_000 * 16


@pytest.mark.parametrize(
    ("content", "limits", "limit"),
    [
        (b"A,B\n" + b"1,2\n" * 11, Limits(max_data_rows=10), "max_data_rows"),
        (b"A,B\n" + b"1,2\n" * 11, Limits(max_data_cells=21), "max_data_cells"),
        (b"A,B,C\n1,2,3\n", Limits(max_nodes=2), "max_nodes"),
        (b"A,B\n" + b"1,2\n" * 1_000, Limits(max_data_bytes=4_000), "max_data_bytes"),
    ],
    ids=["rows", "cells", "columns", "bytes"],
)
def test_a_file_past_a_limit_is_refused(content, limits, limit):
    with pytest.raises(TooLarge, match=limit.upper()):
        read(gzip.compress(content), limits)


def test_a_bomb_is_refused_before_any_row_is_parsed(monkeypatch):
    monkeypatch.setattr(files, "layout_of", None)
    with pytest.raises(TooLarge, match="1,000,000 rows"):
        read(gzip.compress(b"1\n" * 2**20) * 5_000)


def test_a_row_cannot_go_on_for_ever():
    with pytest.raises(TooLarge, match="the row is too long"):
        read(b"A,B\n" + b"1,2\n" * 300 + b"," * 2**24)


def test_a_workbook_is_read_as_it_is_shown():
    sheet = {"B2": "Our patients", "B4": "Age", "C4": "Ill", "D4": "Pain\nscore"}
    sheet |= {"B5": 2.0, "C5": True, "D5": "None", "B7": 0.1 + 0.2, "C7": False, "B8": 2, "D8": "#N/A"}
    data = read(workbook({"A1": "Cover", "A2": "See the next sheet"}, sheet))
    expected = {"Age": ["2", "0.3", "2"], "Ill": ["TRUE", "FALSE", None], "Pain score": ["None", None, "#N/A"]}
    assert cells(data) == expected
    assert data.row_numbers.tolist() == [5, 7, 8]
    assert "The workbook has 2 sheets, and only 'Sheet2' is read." in data.notes
    assert cells(read(gzip.compress(workbook(sheet)))) == expected


@pytest.mark.parametrize(
    "bomb",
    [workbook({"A1": "A", "ZZ100000": 1}), workbook({"A1": "A", "A2": 1}, padding=" " * 2**21)],
    ids=["far cell", "padding"],
)
def test_a_small_workbook_that_stands_for_a_vast_one_is_refused(bomb):
    with pytest.raises(TooLarge, match="workbook is too large"):
        read(bomb, Limits(max_data_bytes=2**20))


def test_a_download_is_safe_in_a_spreadsheet_and_reads_back_the_same():
    data = read('=cmd,B\n=1+1,-1\n"a,""b""",+\n?,?\n@x,-2.5\n')
    written = writing.write(data)
    assert written == b"'=cmd,B\r\n'=1+1,-1\r\n" + b'"a,""b""",\'+\r\nNA,NA\r\n\'@x,-2.5\r\n'
    assert writing.bytes_of_rows(data) == len(written.partition(b"\n")[2])
    assert cells(read(written)) == cells(data)


def test_options_name_columns_that_exist():
    with pytest.raises(InvalidRequest, match="`drop` names 'Town', which is no column"):
        read(CLEAN, drop="Town")
