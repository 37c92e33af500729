"""Chapter 3: the equations at finite temperature."""
