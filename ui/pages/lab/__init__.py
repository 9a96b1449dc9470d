"""`/lab`: what a betting plan is worth."""
