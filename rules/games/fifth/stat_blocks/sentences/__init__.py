"""Reading a stat block's sentences into figures. The library and pasted blocks both come this way."""
