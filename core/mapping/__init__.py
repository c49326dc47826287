"""Expression -> meanings: terms and relations chosen together, by type."""
