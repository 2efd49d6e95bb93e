"""The solver's compiled loops. They trust their input."""
