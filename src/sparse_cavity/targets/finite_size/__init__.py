"""The transition as N grows."""
