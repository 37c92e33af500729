"""Chapter 4: the two cavity steps, carried out on instances."""
