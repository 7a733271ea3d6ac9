"""Runs a command with the URL of an empty, temporary PostgreSQL database as its last argument."""

import subprocess
import sys

from tests.processes import Cluster

if __name__ == "__main__":
    with Cluster() as cluster:
        sys.exit(subprocess.run([*sys.argv[1:], cluster.new_database()]).returncode)
