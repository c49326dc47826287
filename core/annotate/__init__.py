"""Text -> overlapping annotations -> segmentations, best first."""
