"""Takes batches of rows through a command's work: in this process, in several, or on a Dask cluster."""
