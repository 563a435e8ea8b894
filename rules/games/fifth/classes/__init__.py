"""Giving a sheet its classes, and making a whole character from one."""
