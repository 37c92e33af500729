"""Seeded random instances, and what is measured on their solutions."""
