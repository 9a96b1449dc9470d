"""Shared tables: seats, queues, clocks and the casino night."""
