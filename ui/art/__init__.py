"""Draws the deck as SVG. `python -m ui.art` rewrites the images in static/."""
