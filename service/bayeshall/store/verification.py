"""Checking the hash chain, and every stored network against the record of its making."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import func, select

from bayeshall.errors import Unavailable
from bayeshall.store import contents, log, log_search, networks
from bayeshall.store.database import Reader
from bayeshall.store.log import Entry, Receipt, Stored
from bayeshall.store.log_search import Search
from bayeshall.store.tables import networks as network_table
from bayeshall.store.tables import query_log, users, versions

_PAGE = 512
# SQLite lets an editor put a value of any type in any column.
_WRONG_TYPE = (TypeError, ValueError, AttributeError)
_KINDS_THAT_MAKE_A_VERSION = ("network.created", "network.replaced")


@dataclass(frozen=True, slots=True)
class Verdict:
    intact: bool
    detail: str
    records: int
    first_bad_id: int | None = None
    receipt: str | None = None


class _Fault(Exception):
    def __init__(self, record_id: int | None, detail: str) -> None:
        self.record_id = record_id
        self.detail = detail


def logged_ref(owner_id: int, name: str) -> str:
    """The log names an owner by id, so that they can be anonymised without breaking the chain."""
    return f"#{owner_id}/{name}"


def verify(reader: Reader, receipts: Sequence[Receipt] = ()) -> Verdict:
    """Checks the log as far as it reached when the call began."""
    last = Receipt(0, log.HASH_BEFORE_THE_FIRST)
    try:
        for record in _readable_records(reader):
            _check_record(reader, last, record, receipts)
            last = Receipt(record.id, record.hash)
        _check_end(reader, last, receipts)
    except _Fault as fault:
        return Verdict(False, fault.detail, last.id, first_bad_id=fault.record_id)
    return Verdict(True, f"The log is intact: {last.id:,} records.", last.id, receipt=str(last) if last.id else None)


def _readable_records(reader: Reader) -> Iterator[Stored]:
    search = Search(last_id=reader.rows(select(func.max(query_log.c.id)))[0][0] or 0)
    limit, more = _PAGE, True
    while more:
        try:
            records, more = log_search.page(reader, search, limit, newest_first=False)
        except (*_WRONG_TYPE, Unavailable):
            # If the database has really gone, this raises too.
            next_id = reader.rows(select(func.min(query_log.c.id)).where(query_log.c.id >= search.first_id))[0][0]
            if limit == 1:
                raise _Fault(next_id, f"Record {next_id} cannot be read: it was edited or damaged.") from None
            limit //= 2
            continue
        yield from records
        search = replace(search, first_id=records[-1].id + 1) if more else search


def _check_record(reader: Reader, previous: Receipt, record: Stored, receipts: Sequence[Receipt]) -> None:
    if record.id > previous.id + 1:
        raise _Fault(previous.id + 1, f"Record {previous.id + 1} is missing: the next one in the log is {record.id}.")
    if record.id <= previous.id or not _is_linked(previous, record):
        raise _Fault(record.id, f"Record {record.id} does not match its hash: it was edited, inserted or moved.")
    if any(receipt.id == record.id and receipt.hash != record.hash for receipt in receipts):
        raise _Fault(record.id, f"Record {record.id} is not the one on the receipt: the log up to it was rewritten.")
    if record.entry.kind in _KINDS_THAT_MAKE_A_VERSION and not _is_stored_as_recorded(reader, record.entry):
        which = f"Version {record.entry.version} of the network {_ref_of(reader, record.entry.version_id)}"
        raise _Fault(record.id, f"{which} is no longer what record {record.id} says was stored.")


def _is_linked(previous: Receipt, record: Stored) -> bool:
    try:
        return record.hash == log.link(previous.hash, record.id, record.created_at, record.entry)
    except _WRONG_TYPE:
        return False


def _is_stored_as_recorded(reader: Reader, entry: Entry) -> bool:
    try:
        version = networks.by_id(reader, entry.version_id or 0)
        if version is None:
            return False
        digest = contents.content_hash(contents.read_nodes(reader, version.id), version.description)
    except _WRONG_TYPE:
        return False
    stored = (logged_ref(version.owner_id, version.name), version.number, version.author_id, version.content_hash)
    return stored == (entry.network, entry.version, entry.user_id, entry.content_hash) and digest == entry.content_hash


def _ref_of(reader: Reader, version_id: int | None) -> str:
    names = (
        select(users.c.username, network_table.c.name)
        .join_from(versions, network_table)
        .join(users, users.c.id == network_table.c.owner_id)
    )
    return next(
        (f"{owner}/{name}" for owner, name in reader.rows(names.where(versions.c.id == version_id))), "that is gone"
    )


def _check_end(reader: Reader, last: Receipt, receipts: Sequence[Receipt]) -> None:
    if promised := max((receipt.id for receipt in receipts if receipt.id > last.id), default=None):
        raise _Fault(last.id + 1, f"Record {last.id + 1} is missing: the log was cut short of receipt {promised}.")
    recorded = select(query_log.c.version_id).where(query_log.c.kind.in_(_KINDS_THAT_MAKE_A_VERSION))
    unrecorded = select(versions.c.id).where(versions.c.network_id.is_not(None)).except_(recorded)
    for row in reader.rows(unrecorded.limit(1)):
        raise _Fault(None, f"A version of the network {_ref_of(reader, row[0])} is stored, but no record says by whom.")
    newest = select(func.max(versions.c.id)).join(network_table).group_by(network_table.c.id)
    for row in reader.rows(
        newest.having(func.max(versions.c.number) != func.max(network_table.c.latest_version)).limit(1)
    ):
        raise _Fault(None, f"The network {_ref_of(reader, row[0])} no longer points to its latest version.")
