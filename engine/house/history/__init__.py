"""A player's past rounds. All of it is worked out from the events, and what is stored of it can be rebuilt."""
