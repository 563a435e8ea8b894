"""The quint game, which is percentile."""
