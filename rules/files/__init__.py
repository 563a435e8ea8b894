"""The files that users bring and take: fights, sheets and injury tables."""
