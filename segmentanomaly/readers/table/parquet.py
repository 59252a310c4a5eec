"""A Parquet file as a Table."""

import tempfile
from pathlib import Path

from segmentanomaly import limits
from segmentanomaly.readers.table.database import connect, explained
from segmentanomaly.readers.table.table import Table


def _as_text(place: int, kind: str) -> str:
    """Some writers store text as plain bytes, which a cast would escape."""
    cast = f"#{place + 1}::VARCHAR"
    return f"coalesce(try(decode(#{place + 1})), {cast})" if kind == "BLOB" else cast


def read_parquet(content: bytes, name: str) -> Table:
    database = connect()
    with (
        tempfile.TemporaryDirectory() as folder,
        explained(f"{name} is a damaged or truncated Parquet file"),
    ):
        path = Path(folder, "table")  # in the file's own name, DuckDB would expand * ? [ and ~
        path.write_bytes(content)
        found = database.read_parquet(str(path), hive_partitioning=False)
        rows, columns = found.shape
        limits.check(rows, limits.TABLE_ROWS, f"rows in {name}")
        limits.check(columns, limits.TABLE_COLUMNS, f"columns in {name}")
        texts = (f"{_as_text(place, str(kind))} AS c{place}" for place, kind in enumerate(found.types))
        found.project(", ".join(texts)).create("cells")
        schema = database.execute("SELECT name FROM parquet_schema(?)", [str(path)]).fetchall()
        stored = {own for (own,) in schema}
        # DuckDB adds _1 to a name that differs from another only in letter case.
        names = [own if own in stored else own.rpartition("_")[0] for own in found.columns]
    return Table(name, names, database)
