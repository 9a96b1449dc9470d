"""Playing a plan for millions of rounds, and what the results mean."""
