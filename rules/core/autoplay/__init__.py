"""Turns that no person takes: by an order, or by the autopilot."""
