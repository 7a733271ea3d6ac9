import json

import pytest

from bayeshall.errors import BadRequest, UnreadableFile
from bayeshall.text.decoding import decode
from bayeshall.text.json import json_text, parse_json, parse_own_json


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["é", "Zoë", "s1;Núñez", "§¤¤¤ü", "O’Brien – €5", "0.5 " * 5000 + "ß"], ids=len)
def test_one_accent_is_enough(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_every_line_end_becomes_a_line_feed():
    assert decode(b"a\r\nb\rc\n") == "a\nb\nc\n"


def test_a_binary_file_is_refused():
    with pytest.raises(UnreadableFile, match="UTF-8"):
        decode(b"\x89PNG\0\0\x81")


def test_json_is_parsed_with_or_without_a_byte_order_mark():
    text = '{"a": [1, 2.5, "NaN", null], "b": [' + ",".join(["[{}]"] * 50) + "]}"
    assert parse_json(text) == parse_json(text.encode("utf-8-sig")) == {"a": [1, 2.5, "NaN", None], "b": [[{}]] * 50}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a":\n  1,}', "line 2, column"),
        ("", "line 1, column 1"),
        ('["NaN",\n NaN]', "line 2, column 2: 'NaN'"),
        ("[-Infinity]", "column 2: '-Infinity'"),
        ("[1, 1e999]", "column 5: '1e999'"),
        ("[1e999x]", "column 2: '1e999'"),
        ("[" + "9" * 5000 + "]", "column 2: a number has more than"),
        ('{"a": {"a": 1},\n"\\u0061": 2}', "line 2, column 1: the key 'a'"),
        ("[" * 33 + "]" * 33, "column 33: it is nested"),
        ("[" * 100_000, "column 33: it is nested"),
        (b'"\xe9"', "UTF-8"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_bad_json_gets_its_place(text, message):
    with pytest.raises(BadRequest) as caught:
        parse_json(text)
    assert message in caught.value.detail


@pytest.mark.parametrize("text", ["Fièvre 😀", "\ud800", "\0"])
def test_our_own_json_is_read_back_exactly(text):
    value = {text: [text, 0.1, 1 / 3, 5e-324, 1.7976931348623157e308, -0.0, 1.0, 2**64, 10**299, None, True]}
    assert repr(parse_own_json(json_text(value))) == repr(parse_own_json(json_text(value).encode())) == repr(value)


@pytest.mark.parametrize("text", ["", "]}", "[{", '"[', "\\", '\\"]', "é\ud800]"])
def test_brackets_in_strings_do_not_count_towards_the_depth(text):
    value = [text]
    for level in range(31):
        value = {text: value, "beside": []} if level % 2 else [text, {}, value, text]
    assert parse_json(json.dumps(value, ensure_ascii=False)) == value
    with pytest.raises(BadRequest, match="nested more than 32 deep"):
        parse_json(json.dumps([text, value], ensure_ascii=False))
