"""Reading users' data files, and writing files safely."""
