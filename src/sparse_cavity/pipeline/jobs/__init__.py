"""One module for each stage. Each has `run(spec, *outputs)`."""
