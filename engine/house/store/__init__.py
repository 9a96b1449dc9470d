"""The SQLite store: its format, and what is kept in it."""
