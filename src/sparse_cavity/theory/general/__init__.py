"""Any separable convex penalty, and blocks of variables, solved by quadrature."""
