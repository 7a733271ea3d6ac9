"""Network files: which formats there are, and reading or writing any of them."""

import gzip
import io
import zlib
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from bayeshall.errors import InvalidRequest, TooLarge, UnreadableFile, quoted
from bayeshall.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from bayeshall.bayes.network import Network


@dataclass(frozen=True, slots=True)
class Format:
    """The first extension is the one to save under."""

    title: str
    extensions: tuple[str, ...]
    module_name: str
    # Empty for a format that is not written.
    media_type: str = ""
    reads: bool = True

    @property
    def module(self) -> ModuleType:
        """It has `read`, `write` or both. Imported on first use, since most programs need one format or none."""
        return import_module(f"bayeshall.formats.{self.module_name}")


FORMATS = {
    "json": Format("Bayeshall JSON", (".json",), "document", "application/json"),
    "bif": Format("BIF", (".bif",), "bif", "text/plain"),
    "xmlbif": Format("XMLBIF", (".xmlbif", ".xml", ".bifxml", ".xbif"), "xmlbif", "application/xml"),
    "net": Format("Hugin NET", (".net",), "net", "text/plain"),
    "xdsl": Format("GeNIe XDSL", (".xdsl",), "xdsl", "application/xml"),
    "netica": Format("Netica", (".dne", ".dnet"), "netica"),
    "dsc": Format("DSC", (".dsc",), "dsc"),
    "uai": Format("UAI", (".uai",), "uai", "text/plain"),
    "csv": Format("CSV table", (".csv",), "csv_table", "text/csv", reads=False),
    "dot": Format("Graphviz DOT", (".dot", ".gv"), "dot", "text/vnd.graphviz"),
    "dagitty": Format("dagitty", (".dagitty",), "graph_text"),
    "svg": Format("SVG picture", (".svg",), "svg", "image/svg+xml", reads=False),
}
READ = {name: known for name, known in FORMATS.items() if known.reads}
WRITTEN = {name: known for name, known in FORMATS.items() if known.media_type}


def read(data: bytes, filename: str, format: str | None = None, limits: Limits = DEFAULT_LIMITS) -> "Network":
    """A plain or gzipped file. A network that has no name of its own takes the file's."""
    stem, extension = split_filename(filename)
    chosen = _readable(format, extension, filename)
    _require_size(data, limits, "The file")
    if data.startswith(b"\x1f\x8b"):
        data = _unzipped(data, limits)
    if not data or data.isspace():
        raise UnreadableFile("The file is empty.")
    network: Network = chosen.module.read(data, limits)
    network.name = network.name or stem
    return network


def read_path(path: Path, limits: Limits = DEFAULT_LIMITS) -> "Network":
    with path.open("rb") as file:
        return read(file.read(limits.max_upload_bytes + 1), path.name, limits=limits)


def split_filename(filename: str) -> tuple[str, str]:
    """The name without its folders, and its extension in lower case, looking past a final .gz."""
    base = filename.replace("\\", "/").rpartition("/")[2].strip()
    stem, period, extension = (base[:-3] if base.lower().endswith(".gz") else base).rpartition(".")
    return (stem, period + extension.lower()) if period else (extension, "")


def format_of(filename: str) -> str | None:
    _, extension = split_filename(filename)
    return next((name for name, known in FORMATS.items() if extension in known.extensions), None)


def write(network: "Network", format: str) -> bytes:
    chosen = WRITTEN.get(format.lower())
    if chosen is None:
        raise InvalidRequest(f"Bayeshall does not write {quoted(format)}. It writes {', '.join(WRITTEN)}.")
    output = io.BytesIO()
    output.writelines(piece.encode() for piece in chosen.module.write(network))
    return output.getvalue()


def write_path(network: "Network", path: Path, format: str | None = None) -> None:
    """Gzipped if the name ends in .gz. A refusal comes before the file is opened, so it loses nothing."""
    format = format or format_of(path.name)
    if format is None:
        endings = ", ".join(known.extensions[0] for known in WRITTEN.values())
        raise InvalidRequest(f"The name {quoted(path.name)} does not give a format. End it in one of {endings}.")
    data = write(network, format)
    path.write_bytes(gzip.compress(data, mtime=0) if path.suffix.lower() == ".gz" else data)


def _readable(format: str | None, extension: str, filename: str) -> Format:
    for name, known in READ.items():
        if name == format.lower() if format else extension in known.extensions:
            return known
    readable = "; ".join(f"{name} ({', '.join(known.extensions)})" for name, known in READ.items())
    fault = f"{quoted(format)} is not a format" if format else f"The name {quoted(filename)} does not give a format"
    raise UnreadableFile(f"{fault} that Bayeshall reads. It reads {readable}, plain or gzipped.")


def _unzipped(data: bytes, limits: Limits) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            content = file.read(limits.max_upload_bytes + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadableFile(f"The gzip file is damaged: {error}.") from None
    _require_size(content, limits, "Unzipped, the file")
    return content


def _require_size(data: bytes, limits: Limits, what: str) -> None:
    if len(data) > limits.max_upload_bytes:
        raise TooLarge(
            f"{what} is past the limit of {limits.max_upload_bytes:,} bytes (BAYESHALL_MAX_UPLOAD_BYTES).",
            limit="max_upload_bytes",
        )
