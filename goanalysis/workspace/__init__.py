"""One person's files, settings and decisions on disk."""
