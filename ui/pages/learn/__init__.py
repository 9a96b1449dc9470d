"""`/learn`: the course, and the way to every other kind of practice."""
