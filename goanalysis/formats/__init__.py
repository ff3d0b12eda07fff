"""Files to model, and results to files."""
