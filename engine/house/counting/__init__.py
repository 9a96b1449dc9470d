"""What is stored of how a player counts: the plan in force, the method, the count on display, and their tests."""
