"""The claims of the thesis, each judged from the studies' tables."""
