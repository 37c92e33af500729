"""A picture from a part of its measurements."""
