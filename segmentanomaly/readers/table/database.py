"""A private DuckDB database, and what may go into it and come out."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb

from segmentanomaly.errors import InputError


def connect() -> Any:
    """DuckDB would otherwise download extensions, and spill into the working folder."""
    settings: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "temp_directory": "",
    }
    database = duckdb.connect(":memory:", config=settings)
    database.execute("SET enable_progress_bar = false; SET TimeZone = 'UTC'")
    return database


def storable(text: str) -> str:
    """DuckDB refuses the lone surrogates that stand for the bytes of a name that is not UTF-8."""
    return text.encode(errors="replace").decode()


@contextmanager
def explained(fault: str) -> Iterator[None]:
    """Report DuckDB's errors as this `fault` of the input. A lack of memory is none."""
    try:
        yield
    except duckdb.OutOfMemoryException:
        raise
    except duckdb.Error as error:
        raise InputError(f"{fault}: {str(error).splitlines()[0]}") from error


def row_count(database: Any, table: str) -> int:
    """Not through `database.table`, which fails while an earlier result is only partly fetched."""
    return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
