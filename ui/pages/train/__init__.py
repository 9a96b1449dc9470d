"""`/train` and its drills."""
