"""The database as another program sees it."""

import contextlib
import sqlite3


def run_sql(path, statement, *parameters):
    with contextlib.closing(sqlite3.connect(path)) as conn, conn:
        conn.execute("PRAGMA synchronous = OFF")
        return conn.execute(statement, parameters).fetchall()


def bytes_on_disk(path):
    """Return the bytes of the database and of every file beside it."""
    return b"".join(file.read_bytes() for file in path.parent.iterdir() if file.is_file())
