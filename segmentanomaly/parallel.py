"""One map over processes or a Dask cluster."""
