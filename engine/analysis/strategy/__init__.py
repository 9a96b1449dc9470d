"""Basic strategy charts, and hands that illustrate them."""
