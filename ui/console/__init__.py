"""A player's controls, coach and dialogs, shared by the pages."""
