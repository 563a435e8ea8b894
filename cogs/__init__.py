"""One thin cog per command family, and the work that runs by the clock."""
