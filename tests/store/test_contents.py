from contextlib import closing
from datetime import timedelta

import numpy as np
from sqlalchemy import func, select, update

from bayeshall.bayes.network import Network, Node
from bayeshall.course.cache import Cache
from bayeshall.course.course import Course
from bayeshall.course.networks import saving
from bayeshall.course.networks.compiled import CompiledNetworks, _estimated_bytes
from bayeshall.settings import Settings
from bayeshall.store import contents, verification
from bayeshall.store.opening import migrate
from bayeshall.store.tables import cpt_entries, nodes, now, versions
from tests.brute_force import random_network
from tests.filled_course import enrol


def count(course, table):
    return course.database.rows(select(func.count()).select_from(table))[0][0]


def test_a_table_longer_than_one_read_comes_back_bit_for_bit(course):
    random = np.random.default_rng(0)
    states = tuple(map(str, range(240)))
    cpt = random.dirichlet(np.full(240, 0.01), 240)
    network = Network([Node("B", states, ("A",), cpt), Node("A", states, cpt=np.array([[1.0] + [-0.0] * 239]))])
    version = saving.store_new(course, enrol(course, "s001")[0], network, "wide", None)
    assert np.array_equal(course.compiled.get(version).nodes[0].cpt, cpt)


def test_a_cluster_made_without_a_locale_keeps_any_name(cluster, tmp_path):
    with closing(Course(Settings(data_dir=tmp_path, database_url=cluster.new_database("SQL_ASCII")))) as course:
        migrate(course.database)
        network = Network([Node("Météo ☔", ("été", "冬"))], description="𝔭")
        version = saving.store_new(course, enrol(course, "s001")[0], network, "weather", None)
        assert course.compiled.get(version).nodes[0].states == ("été", "冬")


def test_only_an_abandoned_draft_is_swept_away(course):
    student, _ = enrol(course, "s001")
    saving.store_new(course, student, random_network(1), "kept", None)
    kept = count(course, cpt_entries), count(course, nodes), 1
    contents.fill_draft(
        course.database, contents.begin_draft(course.database, random_network(2), student.id), random_network(2)
    )
    assert verification.verify(course.database).intact
    contents.discard_abandoned_drafts(course.database)
    assert count(course, versions) == 2
    with course.database.write() as transaction:
        transaction.execute(update(versions).values(created_at=now() - timedelta(hours=2)))
    contents.discard_abandoned_drafts(course.database)
    assert (count(course, cpt_entries), count(course, nodes), count(course, versions)) == kept


def test_the_cache_keeps_within_its_bytes_by_dropping_the_least_used(course):
    student, _ = enrol(course, "s001")
    first, second, third = (saving.store_new(course, student, Network([Node("A")]), name, None) for name in "abc")
    cache = CompiledNetworks(course.database, Cache(most_bytes=2 * _estimated_bytes(Network([Node("A")]))))
    used_again, used_once = cache.get(first), cache.get(second)
    cache.get(first)
    cache.get(third)
    assert cache.get(first) is used_again
    assert cache.get(second) is not used_once
