"""Cards, chips and the furniture of a table, drawn as vectors."""
