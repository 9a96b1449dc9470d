"""Work that runs off the event loop."""
