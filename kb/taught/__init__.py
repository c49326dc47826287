"""What has been taught, as answering needs it. `kb.teaching` is how it gets there."""
