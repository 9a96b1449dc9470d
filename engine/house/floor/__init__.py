"""Running the shared tables: seats, chips, clocks, a night's stages, and what guests and the host may ask."""
