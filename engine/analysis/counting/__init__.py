"""Counting systems, their deviations from the chart, and the drills that teach them."""
