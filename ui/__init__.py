"""Internal: the command line and the pages."""
