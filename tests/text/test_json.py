@pytest.mark.parametrize("text", ["Fièvre 😀", "\ud800", "\0"])
def test_our_own_json_is_read_back_exactly(text):
    value = {text: [text, 0.1, 1 / 3, 5e-324, 1.7976931348623157e308, -0.0, 1.0, 2**64, 10**299, None, True]}
    assert repr(parse_own_json(json_text(value))) == repr(parse_own_json(json_text(value).encode())) == repr(value)
