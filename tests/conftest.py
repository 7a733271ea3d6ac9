import os

import pytest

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
