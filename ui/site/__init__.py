"""What every page is given: the server's parts, who is asking, and the frame around it."""
