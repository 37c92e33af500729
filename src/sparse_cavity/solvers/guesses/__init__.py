"""Cheap approximations of the minimiser. A poor one costs time, never accuracy."""
