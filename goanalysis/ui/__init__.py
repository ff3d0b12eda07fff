"""Caching, state and the controls that pages share."""
