"""What the lab and `upcard simulate` say about a plan and its results."""
