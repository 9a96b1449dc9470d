"""A counter at their own table: the count and its checks, the exact edge, and the readiness test."""
