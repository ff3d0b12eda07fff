"""The four views of the Genes page, and the inputs that they share."""
