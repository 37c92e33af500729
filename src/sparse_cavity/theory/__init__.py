"""The cavity equations and what follows from them, in the limit of large N."""
