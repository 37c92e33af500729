"""One module for each figure or table: its settings, and the tables it shows."""
