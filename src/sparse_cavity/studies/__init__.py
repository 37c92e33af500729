"""The engines that the targets and users' own studies share: sweeps and threshold searches."""
