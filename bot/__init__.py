"""The entry point, and the client that wires the rest together."""
