"""`/strategy`: the chart and the hand calculator."""
