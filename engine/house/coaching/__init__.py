"""The coach at a table: what it says, and when."""
