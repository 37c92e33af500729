"""The critical exponents against the prior."""
