"""Asking without acting: forecasts and look-ups."""
