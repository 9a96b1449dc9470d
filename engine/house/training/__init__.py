"""A player's drills and their progress."""
