"""Text that was not saved as UTF-8. Its encoding can only be judged, so the reading is always shown to its owner."""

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
_UNICODE = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")


def read_other_encoding(data: bytes, notes: list[str]) -> str:
    """Unless it is Unicode, `notes` gets a quotation of what could have been misread."""
    import chardet  # 40 MB once its models are loaded

    # English headings and figures would outweigh a few names. UTF-16, which has zero bytes, cannot be cut up.
    telling = data if 0 in data else b" ".join(cell for cell in re.split(rb'[,;\t"\r\n]', data) if not cell.isascii())
    found = chardet.detect(telling, include_encodings=[*_NAMES, *_UNICODE])["encoding"]
    if found is None:
        raise Refusal(NOT_TEXT)
    try:
        text = data.decode(found)
    except UnicodeDecodeError:
        raise Refusal(NOT_TEXT) from None
    if name := _NAMES.get(codecs.lookup(found).name):
        cells = dict.fromkeys(cell.strip() for cell in re.split(r'[,;\t|"\r\n]', text) if not cell.isascii())
        notes.append(
            f"That file is not UTF-8, so I read it as {name}: {listing((quote(cell, 40) for cell in cells), most=3)}. "
            "If that is garbled, save it as UTF-8 and try again."
        )
    return text
