"""A PostgreSQL server of the tests' own, on 127.0.0.1."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

PASSWORD = "s3cret-of-the-tests"


@contextmanager
def server(durable=False):
    """Gives its URL, without a database. Only a `durable` one waits for the disk."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb:
        pytest.skip("PostgreSQL is not installed: there is no initdb")
    programs = Path(initdb).resolve().parent
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="vexspider-postgres-") as folder:

        def run(program, *arguments):
            line = [programs / program, "-D", "data", *arguments]
            done = subprocess.run(line, cwd=folder, user=user, capture_output=True, text=True, timeout=120)
            assert done.returncode == 0, done.stderr

        Path(folder, "password").write_text(PASSWORD)
        if user:
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, user)
        run(
            "initdb",
            "--username=vex",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--no-sync",
            "--no-locale",
            "-EUTF8",
        )
        options = f"-h 127.0.0.1 -p {port} -c unix_socket_directories= -c fsync={'on' if durable else 'off'}"
        run("pg_ctl", "start", "--wait", "--log=log", "-o", options)
        try:
            yield f"postgresql://vex:{PASSWORD}@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "--wait", "--mode=immediate")
