"""Seconds from upload to reply for each network, beside pgmpy reading the same file and storing nothing.

python -m benchmarks.imports FOLDER_OF_NETWORKS
"""

import gzip
import sys
import time
from pathlib import Path

from pgmpy.readwrite import BIFReader

from benchmarks import classroom

SLOWEST_SHOWN = 4


def import_seconds(database, paths):
    seconds = {}
    with classroom.running(database) as server, server.api(server.add_user("teacher", "staff")) as api:
        for path in paths:
            started = time.perf_counter()
            api.post("/networks/import", files={"file": (path.name, path.read_bytes())}).raise_for_status()
            seconds[path] = time.perf_counter() - started
    return seconds


def pgmpy_seconds(path):
    started = time.perf_counter()
    BIFReader(string=gzip.decompress(path.read_bytes()).decode()).get_model()
    return time.perf_counter() - started


def main(folder):
    paths = sorted(folder.glob("*.bif.gz"), key=lambda path: path.stat().st_size)
    sqlite, postgres = import_seconds("SQLite", paths), import_seconds("PostgreSQL", paths)
    print(f"All {len(paths)} imported on both databases. The slowest:\n")
    print("| Network | SQLite | PostgreSQL | pgmpy, reading only | pgmpy ÷ SQLite |\n|---|--:|--:|--:|--:|")
    for path in sorted(paths, key=postgres.get, reverse=True)[:SLOWEST_SHOWN]:
        peer = pgmpy_seconds(path)
        cells = f"{sqlite[path]:.1f} s | {postgres[path]:.1f} s | {peer:.1f} s | {peer / sqlite[path]:.1f}×"
        print(f"| {path.name.removesuffix('.bif.gz')} | {cells} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
