"""Chapter 4: the susceptibility and the cavity field."""
