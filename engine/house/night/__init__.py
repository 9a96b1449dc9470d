"""A casino night: its terms, standings, final table, results and raffle."""
