"""A player's work in the lab: the set-up in hand, its runs, and the saved plans."""
