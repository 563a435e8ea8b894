"""Text that was not saved as Unicode. Its encoding can only be judged, so the reading is always shown to its owner."""

import codecs
import re

from rules.refusal import Refusal, listing, quote

NOT_TEXT = "That is not a text file that I can read. Save it as CSV (UTF-8) or JSON, and upload that."
_NAMES = {
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Mac Roman",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp866": "Cyrillic (DOS)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "cp949": "Korean (Windows-949)",
}
# What Western text never has: a run of accents, a capital or a sign within a word, or a byte with no meaning.
_GARBLED = re.compile(
    r"[À-ÿ]{4}|[a-z][À-ÖØ-ÞŠŒŽŸ‘ƒˆ˜‡‰¤¦¨¬¯¸]|[a-zA-Z][À-ÖØ-ÞŠŒŽŸˆ˜‡‰‚„†•›¡¢£¥§©ª¶¹³º¼¾¿±µ][a-z]|\ufffd"
)


def read_legacy(data: bytes) -> tuple[str, str]:
    """The text, and a note that quotes what could have been misread."""
    if not data.decode("utf-8", "ignore").isascii() and _partly_utf8(data):
        raise Refusal("That file mixes two text encodings, so its names could be misread. Save it again as UTF-8.")
    encoding = _detected(data) if _GARBLED.search(data.decode("cp1252", "replace")) else "cp1252"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(NOT_TEXT) from None
    cells = dict.fromkeys(cell.strip() for cell in re.split(r'[,;\t|"\r\n]', text) if not cell.isascii())
    return text, (
        f"That file is not UTF-8, so I read it as {_NAMES.get(encoding, encoding)}: "
        f"{listing((quote(cell, 40) for cell in cells), most=3)}. If that is garbled, save it as UTF-8 and try again."
    )


def _partly_utf8(data: bytes) -> bool:
    """Another encoding can spell a UTF-8 character by chance, but hardly a whole line of them."""
    lines = (line for line in data.splitlines() if not line.isascii())
    return any("\ufffd" not in line.decode("utf-8", "replace") for line in lines) or bool(
        re.search(rb"[a-z]\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xa6]", data)
    )


def _detected(data: bytes) -> str:
    """For a few accents in a short file, a detector does worse than taking it for Western: hence the check first."""
    import chardet  # 40 MB once its models are loaded

    words = b" ".join(word for word in re.split(rb"[,;\s]", data) if not word.isascii())
    found = chardet.detect(words, include_encodings=list(_NAMES))["encoding"]
    if found is None:
        raise Refusal(NOT_TEXT)
    return codecs.lookup(found).name
