"""The exact route: a homotopy on a working set of columns, from any guess to the minimiser."""
