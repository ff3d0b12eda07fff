"""What the files hold, once read: ontology, annotations, expression and load report."""
