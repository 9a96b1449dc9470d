"""`/host`: running the shared tables."""
