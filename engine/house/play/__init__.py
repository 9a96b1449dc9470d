"""The one write path, and a tab's visit to a table: its bets, its messages, its pace, and the bots beside it."""
