"""The rule language, its SCRDR trees, and the reading of a segmentation with them."""
