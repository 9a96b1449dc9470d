"""Internal: the parts that every page is made from."""
