"""Charts, counts, index plays and ramps as values, and their file formats."""
