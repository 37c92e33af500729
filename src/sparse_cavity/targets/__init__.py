"""A folder for each figure or table: its study, its plot and the claims that it tests."""
