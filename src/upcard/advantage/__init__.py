"""Index generation, best bets and risk."""
