"""Putting the site together, and what stands between a browser and a page."""
