"""Internal: everything with a side effect."""
