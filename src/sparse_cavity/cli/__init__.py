"""The sparse-cavity command."""
