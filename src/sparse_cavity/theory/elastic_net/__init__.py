"""λ1‖x‖₁ + (λ2/2)‖x‖², solved in a form that keeps every digit next to the boundary."""
