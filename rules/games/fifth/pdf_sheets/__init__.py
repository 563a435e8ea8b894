"""Characters from D&D Beyond's exported PDF, and from the official fillable sheet of 2014."""
