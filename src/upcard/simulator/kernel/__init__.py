"""The simulator's compiled loops. They know no rule but what their tables say."""
