"""Results to plotly figures and HTML. Nothing here computes a result."""
