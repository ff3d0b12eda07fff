"""What the files hold, once read: ontology, annotations, expression and load report."""

VERSION = "0.1.0"
