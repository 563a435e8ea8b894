"""Who is up, who is awaited, and what a step leaves for undo."""
