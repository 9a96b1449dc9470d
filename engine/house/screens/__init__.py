"""What a display and a guest's phone show of the shared tables."""
