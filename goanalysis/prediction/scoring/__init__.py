"""What the combined ranking, the suspects and the baselines all score cells with."""
