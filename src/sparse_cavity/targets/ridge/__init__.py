"""Section 5.1: ridge regression three ways."""
