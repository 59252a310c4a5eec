"""The cube's tables, in memory or in a versioned file. Names are stored once, and facts hold their codes."""

from pathlib import Path
from typing import Any

import duckdb

from segmentanomaly import files
from segmentanomaly.errors import InputError, from_later_release
from segmentanomaly.readers.table.table import connect

FORMAT, VERSION = "segmentanomaly.cube", 1
NAMED = ("user", "product", "brand", "aspect", "place")
MEASURES = {"rating": 0, "opinion": 1, "overall": 2}

_FACT = (
    "id BIGINT, measure TINYINT, user INTEGER, product INTEGER, brand INTEGER, aspect INTEGER, place "
    "INTEGER, day DATE, value DOUBLE"
)
TABLES = {
    "about": "format VARCHAR, version INTEGER, name VARCHAR, notes VARCHAR[]",
    "names": "dimension VARCHAR, code INTEGER, name VARCHAR",
    "facts": _FACT,
    "quotes": "id BIGINT, word VARCHAR, score DOUBLE, intensifier VARCHAR, factor DOUBLE, sentence VARCHAR",
    "exclusions": "user VARCHAR, scope VARCHAR",
    "excluded": _FACT,  # a copy of each fact that an exclusion covers
}


def create_tables(database: Any) -> None:
    for name, columns in TABLES.items():
        database.execute(f"CREATE TABLE {name} ({columns})")


def is_cube(source: Any) -> bool:
    if not (isinstance(source, str | Path) and Path(source).is_file()):
        return False
    with Path(source).open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def _attach(database: Any, path: Path, options: str = "") -> None:
    database.execute(
        "ATTACH '{}' AS stored (TYPE duckdb{})".format(str(path.resolve()).replace("'", "''"), options)
    )


def load(path: Path) -> Any:
    """Only plain tables are read, since a view in someone's file could reach other files."""
    database = connect()
    create_tables(database)
    try:
        _attach(database, path, ", READ_ONLY")
        present = {
            name
            for (name,) in database.execute(
                "SELECT table_name FROM duckdb_tables() WHERE database_name = 'stored' AND schema_name "
                "= 'main'"
            ).fetchall()
        }
        stamp = (
            database.execute("SELECT format, version FROM stored.about").fetchone()
            if "about" in present
            else None
        )
        if stamp and stamp[0] == FORMAT and stamp[1] > VERSION:
            raise from_later_release(path, stamp[1])
        if stamp != (FORMAT, VERSION) or not present >= set(TABLES):
            raise InputError(f"{path} is a database, but not a review cube.")
        for name in TABLES:
            database.execute(f"INSERT INTO {name} FROM stored.{name}")
        database.execute("DETACH stored")
    except duckdb.Error as error:
        raise InputError(f"{path} is damaged or in use: {str(error).splitlines()[0]}") from error
    return database


def save(database: Any, path: files.PathLike) -> None:
    with files.replacing(path) as scratch:
        try:
            _attach(database, scratch)
            for name in TABLES:
                database.execute(f"CREATE TABLE stored.{name} AS FROM memory.{name}")
            database.execute("CHECKPOINT stored")
        except duckdb.Error as error:
            raise InputError(f"{path} could not be written: {str(error).splitlines()[0]}") from error
        finally:
            database.execute("DETACH DATABASE IF EXISTS stored")
            Path(f"{scratch}.wal").unlink(missing_ok=True)
