"""English plurals, read backwards."""

# A plural's ending, and what it may have replaced.
_ENDINGS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("ren", ""), ("en", "")),
    *(("i", "us"), ("i", "os"), ("ae", "a"), ("a", "um"), ("ges", "x"), ("ices", "ex"), ("pes", "ps")),
    *(("podes", "pus"), ("ice", "ouse"), ("eese", "oose"), ("eeth", "ooth"), ("people", "person"), ("im", "")),
    *(("djinn", "djinni"), ("efreet", "efreeti")),
)


def singulars(word: str) -> set[str]:
    """The word, and all that it could be the plural of. Most are no words at all, so only compare them with names."""
    return {word, *(word.removesuffix(plural) + single for plural, single in _ENDINGS if word.endswith(plural))}
