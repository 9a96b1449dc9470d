"""A casino night: its terms and its time, the standings, the final table, the raffle and the results."""
