"""`/`: the player's own table."""
