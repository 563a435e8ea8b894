"""What is written in a PDF's form. It is for a worker, where a file that is slow or huge to unpack costs little."""

import io
from collections.abc import Iterator
from itertools import islice

from rules import limits
from rules.model.transcript import FormFields
from rules.refusal import Refusal

OTHER_WAYS = "Or make the character with /character class. For a stat block, copy its text into /character paste."

_MOST_PAGES, _MOST_FIELDS, _MOST_CHARACTERS = 30, 10_000, 200_000
_PRINTED = (
    "That PDF has no filled-in form: it is blank, or was printed or scanned. Upload the file as it was downloaded, "
    f"or fill the form in and use Save, not Print. {OTHER_WAYS}"
)
_LOCKED = f"That PDF is locked. Save a copy with no password or protection, and upload that. {OTHER_WAYS}"
_DAMAGED = "That PDF is damaged, so I can't read it. Download it again, and upload that."
_TOO_MUCH = "That PDF holds far more than one character's sheet. Upload a file of the sheet alone."


def is_pdf(data: bytes) -> bool:
    return data[:1_024].lstrip(b"\xef\xbb\xbf\0\t\n\r ").startswith(b"%PDF-")


def check_pdf_size(size: int) -> None:
    if size > limits.PDF_BYTES:
        raise Refusal(
            f"That PDF is {size:,} bytes, and the most that I read is 10 MB. Save a copy without its pictures."
        )


def read_fields(data: bytes) -> FormFields:
    from pypdf.errors import DependencyError, FileNotDecryptedError  # only a worker loads pypdf

    try:
        fields = list(islice(_fields(data), _MOST_FIELDS + 1))
    except (FileNotDecryptedError, DependencyError):  # the second is for a cipher that it lacks
        raise Refusal(_LOCKED) from None
    except (MemoryError, Refusal):
        raise
    except Exception:  # a broken file can raise nearly anything from within pypdf
        raise Refusal(_DAMAGED) from None
    if len(fields) > _MOST_FIELDS or sum(len(name) + len(text) for name, text in fields) > _MOST_CHARACTERS:
        raise Refusal(_TOO_MUCH)
    if not fields:
        raise Refusal(_PRINTED)
    return fields


def _fields(data: bytes) -> Iterator[tuple[str, str]]:
    """From the pages' own widgets, since D&D Beyond lists none of them as the document's fields."""
    from pypdf import PdfReader
    from pypdf.generic import ArrayObject, DictionaryObject, StreamObject, create_string_object

    pages = PdfReader(io.BytesIO(data)).pages
    if len(pages) > _MOST_PAGES:
        raise Refusal(_TOO_MUCH)
    for page in pages:
        annotations = page["/Annots"] if "/Annots" in page else None  # noqa: SIM401  (get follows no reference)
        for reference in annotations if isinstance(annotations, ArrayObject) else ():
            widget = reference.get_object()
            if not isinstance(widget, DictionaryObject) or widget.get("/Subtype") != "/Widget":
                continue
            name, value = (widget.get_inherited(key) for key in ("/T", "/V"))
            if isinstance(value, StreamObject):
                value = create_string_object(value.get_data())
            if isinstance(name, str) and isinstance(value, str | int) and str(value).strip() not in ("", "/Off", "/"):
                yield str(name), str(value)
