"""What a display or a guest's phone shows, as facts that a page puts into words."""
