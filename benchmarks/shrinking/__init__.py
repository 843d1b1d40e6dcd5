"""How small, and how soon, counterexamples come out on problems that the engine does not know."""
