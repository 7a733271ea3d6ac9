from types import SimpleNamespace

import pytest

from tests.doc_examples import run_page


def run(tmp_path, text):
    (tmp_path / "page.md").write_text(text)
    return run_page(tmp_path / "page.md", SimpleNamespace(url="unused"), "token", tmp_path)


def test_runs_each_kind_of_block(tmp_path):
    page = (
        "```python\nx = 6\nprint(x, 'and more')\n```\n\n```text\n6 ...\n```\n```pycon\n>>> x * 7\n42\n```\n"
        "```sh\nfalse\n```\n```console\n$ echo $BAYESHALL_TOKEN \\\n  http://127.0.0.1:8000\ntoken unused\n"
        "$ cat <<END\n> one\n> END\none\n$ echo Error >&2; false\nError\n```\n"
    )
    assert run(tmp_path, page) == 5


@pytest.mark.parametrize(
    "page",
    [
        "No examples.",
        "```pycon\n>>> 1 + 1\n3\n```",
        "```python\nprint(2)\n```\n```text\n3\n```",
        "```console\n$ echo 2\n3\n```",
        "```console\n$ false\n```",
        "```console\n$ echo Error\nError\n```",
    ],
)
def test_a_wrong_page_fails(tmp_path, page):
    with pytest.raises(AssertionError):
        run(tmp_path, page)
