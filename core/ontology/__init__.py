"""A loaded ontology: its schema, its names and the one place where queries run."""
