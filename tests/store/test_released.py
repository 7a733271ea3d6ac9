"""A course as each released schema stored it must open in this one. Run this module to add the current schema's."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from bayeshall.course import asking, audit, networks, sessions
from bayeshall.course.access import OPERATOR
from bayeshall.course.course import Course
from bayeshall.settings import Settings
from bayeshall.store.opening import migrate, revision_of
from tests.filled_course import PASSWORD, fill, restore

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("dump", sorted(RELEASED.glob("*.sql")), ids=lambda path: path.stem)
def test_a_released_course_opens_verifies_and_replays(course, tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(dump.read_text(encoding="utf-8"))
    assert restore(course.database, tmp_path / "old.db").intact
    assert audit.verify(course, OPERATOR).intact
    assert sessions.sign_in(course, "s001", PASSWORD)
    assert course.compiled.get(networks.find(course, OPERATOR, "s001/wet-grass")).nodes[0].cpt[0, 1] == 1 / 3
    asked = audit.listing(course, OPERATOR, audit.Filters(category="query")).items
    assert [asking.replay(course, OPERATOR, record.id).matches for record in asked] == [True] * 5


def test_the_current_schema_is_among_them(course):
    assert (RELEASED / f"{revision_of(course.database)}.sql").exists()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(Course(Settings(data_dir=folder, database_url=None))) as new:
        migrate(new.database)
        fill(new)
        with (
            closing(sqlite3.connect(Path(folder, "bayeshall.db"))) as connection,
            (RELEASED / f"{revision_of(new.database)}.sql").open("x", encoding="utf-8") as file,
        ):
            file.writelines(f"{line}\n" for line in connection.iterdump())
