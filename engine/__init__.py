"""Upcard's engine. Only the names in docs/api.md are public; everything else is internal."""
