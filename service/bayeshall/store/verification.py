"""Checking the hash chain, and every stored network against the record of its making."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from bayeshall.store import contents, log, log_search, networks
from bayeshall.store.database import Reader
from bayeshall.store.log import Entry, Receipt, Stored
from bayeshall.store.log_search import Search
from bayeshall.store.tables import query_log, versions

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
        for records in log_search.pages(reader, Search(last_id=log.head(reader).id)):
            for record in records:
                _check_record(reader, last, record, receipts)
                last = Receipt(record.id, record.hash)
        _check_end(reader, last, receipts)
    except _Fault as fault:
        return Verdict(False, fault.detail, last.id, first_bad_id=fault.record_id)
    return Verdict(True, f"The log is intact: {last.id:,} records.", last.id, receipt=str(last) if last.id else None)


def _check_record(reader: Reader, previous: Receipt, record: Stored, receipts: Sequence[Receipt]) -> None:
    if record.id > previous.id + 1:
        raise _Fault(previous.id + 1, f"Record {previous.id + 1} is missing: the next one in the log is {record.id}.")
    if record.id <= previous.id or not _is_linked(previous, record):
        raise _Fault(record.id, f"Record {record.id} does not match its hash: it was edited, inserted or moved.")
    if any(receipt.id == record.id and receipt.hash != record.hash for receipt in receipts):
        raise _Fault(record.id, f"Record {record.id} is not the one on the receipt: the log up to it was rewritten.")
    if record.entry.kind in _KINDS_THAT_MAKE_A_VERSION and not _is_stored_as_recorded(reader, record.entry):
        version = networks.by_id(reader, record.entry.version_id or 0)
        which = f"Version {record.entry.version} of the network {version.ref if version else record.entry.network}"
        raise _Fault(record.id, f"{which} is no longer what record {record.id} says was stored.")


def _is_linked(previous: Receipt, record: Stored) -> bool:
    try:
        return record.hash == log.link(previous.hash, record.id, record.created_at, record.entry)
    except (TypeError, ValueError, AttributeError):
        # SQLite lets an editor put a value of any type in any column.
        return False


def _is_stored_as_recorded(reader: Reader, entry: Entry) -> bool:
    version = networks.by_id(reader, entry.version_id or 0)
    if version is None:
        return False
    try:
        digest = contents.content_hash(contents.read_nodes(reader, version.id), version.description)
    except (TypeError, ValueError):
        return False
    named_alike = (logged_ref(version.owner_id, version.name), version.number) == (entry.network, entry.version)
    return named_alike and digest == version.content_hash == entry.content_hash


def _check_end(reader: Reader, last: Receipt, receipts: Sequence[Receipt]) -> None:
    if promised := max((receipt.id for receipt in receipts if receipt.id > last.id), default=None):
        raise _Fault(last.id + 1, f"Record {last.id + 1} is missing: the log was cut short of receipt {promised}.")
    recorded = select(query_log.c.version_id).where(query_log.c.kind.in_(_KINDS_THAT_MAKE_A_VERSION))
    unrecorded = select(versions.c.id).where(versions.c.network_id.is_not(None)).except_(recorded)
    for row in reader.rows(unrecorded.limit(1)):
        version = networks.by_id(reader, row[0])
        which = f"Version {version.number} of the network {version.ref}" if version else f"Version row {row[0]}"
        raise _Fault(None, f"{which} is stored, but no record says who stored it.")
