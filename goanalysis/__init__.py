"""Predict, review and compare Gene Ontology annotations."""
