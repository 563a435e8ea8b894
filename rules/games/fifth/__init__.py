"""The game `5e`: the combat rules of the System Reference Document 5.1."""
