"""`/history`, and the replays and shoes that it links to."""
