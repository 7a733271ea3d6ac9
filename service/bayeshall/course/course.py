"""One process's handle on the course."""

from functools import lru_cache, partial

from bayeshall.course.cache import Cache
from bayeshall.course.lookups import Lookups
from bayeshall.course.networks.compiled import CompiledNetworks
from bayeshall.course.quotas import Misfits, for_queries
from bayeshall.course.work.background import Background
from bayeshall.course.work.job_runner import JobRunner
from bayeshall.course.work.runners import Runners
from bayeshall.settings import Settings
from bayeshall.store.log_writer import LogWriter
from bayeshall.store.opening import connect


class Course:
    def __init__(self, settings: Settings, *, in_background: bool = False) -> None:
        self.settings = settings
        self.in_background = in_background
        self.limits = settings.limits()
        self.database = connect(settings)
        self.lookups = Lookups(self.database)
        self.cache = Cache(settings.cache_bytes)
        self.compiled = CompiledNetworks(self.database, self.cache)
        self.log_writer = LogWriter(self.database)
        self.runners = Runners()
        self.misfits = Misfits(self.database, settings)
        self.least_for_a_query = lru_cache(maxsize=4_096)(partial(for_queries, settings, count=1))
        self.background = Background(self.database, settings, partial(Course, in_background=True))
        self.job_runner = JobRunner(self.database, settings, partial(Course, in_background=True))

    def close(self) -> None:
        self.job_runner.close()
        self.background.close()
        self.runners.close()
        self.log_writer.close()
        self.database.close()
