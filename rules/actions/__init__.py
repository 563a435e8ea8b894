"""Everything that can be asked of an encounter, one class each."""
