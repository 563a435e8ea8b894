"""A long file that is written from its end, as a log is read."""

import io
import zlib
from collections.abc import Iterable


class Backwards:
    """Its sections wait compressed, so that the whole is in memory only once."""

    def __init__(self) -> None:
        self._sections: list[bytes] = []
        self.size = 0

    def prepend(self, text: str) -> None:
        section = text.encode()
        self._sections.append(zlib.compress(section, 1))
        self.size += len(section)

    def whole(self, head: Iterable[str], tail: str = "") -> bytes:
        file = io.BytesIO()
        file.writelines(text.encode() for text in head)
        file.writelines(map(zlib.decompress, reversed(self._sections)))
        file.write(tail.encode())
        return file.getvalue()
