"""The parts of the lab that show what the simulator and the solver found."""
