import os
from contextlib import ExitStack, closing

import pytest

from bayeshall.course.course import Course
from bayeshall.settings import Settings
from bayeshall.store.opening import migrate
from tests.classmates import Person
from tests.processes import Cluster, Server, postgres_programs

for variable in [name for name in os.environ if name.startswith("BAYESHALL_")]:
    del os.environ[variable]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test can need, so there a skip is a failure."""
    return _failed_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped_in_ci((yield))


def _failed_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A test may not skip in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def needs_postgres():
    if not postgres_programs():
        pytest.skip("PostgreSQL's server programs (initdb, pg_ctl) are not installed")


@pytest.fixture(scope="session")
def cluster(needs_postgres):
    with Cluster() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """An empty database of each kind. None stands for the default SQLite file."""
    return request.getfixturevalue("cluster").new_database() if request.param == "postgresql" else None


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by many tests, which must each choose names of their own."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def each_server(request, tmp_path_factory):
    """A shared server on each database. The one on PostgreSQL has two workers."""
    if request.param == "sqlite":
        yield request.getfixturevalue("server")
        return
    database_url = request.getfixturevalue("cluster").new_database()
    with Server(tmp_path_factory.mktemp("server"), "--workers", "2", database_url=database_url) as running:
        yield running


@pytest.fixture
def join():
    """`join(server, role)` adds a person."""
    with ExitStack() as stack:
        yield lambda *args, **keywords: stack.enter_context(Person(*args, **keywords))


@pytest.fixture
def course(database_url, tmp_path):
    """An empty course on each database, with no server."""
    with closing(Course(Settings(data_dir=tmp_path / "data", database_url=database_url))) as opened:
        migrate(opened.database)
        yield opened
