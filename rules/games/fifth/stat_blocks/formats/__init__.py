"""The layouts and files in which users bring stat blocks. Each reader finds the parts of a block."""
