"""The chance of recovery over (ρ, α)."""
