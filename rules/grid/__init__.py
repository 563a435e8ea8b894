"""A battle map's geometry. It knows squares and terrain, and nothing of fighters."""
