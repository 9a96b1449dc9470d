"""What is said to a player. Each rule and result has one wording."""
