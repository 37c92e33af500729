"""What each kind of experiment does with one instance."""
