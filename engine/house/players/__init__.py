"""Who is in the store: finding a player, and handing one over to another device."""
