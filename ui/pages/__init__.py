"""Internal: a file per route."""
