"""Runs a command against a private PostgreSQL: python -m tests.on_postgresql make test"""

import os
import subprocess
import sys

from tests.servers import postgresql

if __name__ == "__main__":
    with postgresql() as database:
        finished = subprocess.run(sys.argv[1:], env=os.environ | {"RUSHLIGHT_DATABASE_URL": database.url})
    sys.exit(finished.returncode)
