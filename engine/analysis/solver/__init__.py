"""The exact value of each action, and the house edge."""
