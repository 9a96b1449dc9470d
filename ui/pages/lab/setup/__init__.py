"""The parts of the lab in which a plan is made, kept and printed."""
