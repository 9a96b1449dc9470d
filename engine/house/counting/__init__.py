"""Counting at a player's own table: the plan, the count on display, the exact edge and the readiness test."""
