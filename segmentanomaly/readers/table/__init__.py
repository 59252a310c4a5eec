"""Tables: CSV and its relatives, Excel, Parquet, JSON, JSON Lines and data frames."""

from segmentanomaly.readers.table.loading import from_records, read_table
from segmentanomaly.readers.table.table import Table

__all__ = ["Table", "from_records", "read_table"]
