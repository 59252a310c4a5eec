"""The cube's tables, in memory or in a versioned file. Names are stored once, and facts hold their codes."""

from pathlib import Path
from typing import Any

from segmentanomaly import files
from segmentanomaly.errors import InputError, from_later_release
from segmentanomaly.readers.table.database import connect, explained

FORMAT = "segmentanomaly.cube"
VERSION = 1
_STORAGE_VERSION = "v2.0.0"  # by default, each DuckDB writes files that those before it cannot open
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


def _attach(database: Any, path: Path, option: str) -> None:
    quoted = str(path.resolve()).replace("'", "''")
    database.execute(f"ATTACH '{quoted}' AS stored (TYPE duckdb, {option})")


def load(path: Path) -> Any:
    """Only plain tables are read, since a view in someone's file could reach other files."""
    database = connect()
    create_tables(database)
    with explained(f"{path} is damaged or in use"):
        _attach(database, path, "READ_ONLY")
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
    return database


def save(database: Any, path: files.PathLike) -> None:
    with files.replacing(path) as scratch, explained(f"{path} could not be written"):
        try:
            _attach(database, scratch, f"STORAGE_VERSION '{_STORAGE_VERSION}'")
            for name in TABLES:
                database.execute(f"CREATE TABLE stored.{name} AS FROM memory.{name}")
            database.execute("CHECKPOINT stored")
        finally:
            database.execute("DETACH DATABASE IF EXISTS stored")
            Path(f"{scratch}.wal").unlink(missing_ok=True)
