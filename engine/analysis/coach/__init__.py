"""Advice on a decision, the grade for a choice, and the reason for both."""
