"""Semantic similarity of terms and genes, against expression (Wang 2004)."""
