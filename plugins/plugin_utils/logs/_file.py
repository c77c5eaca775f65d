# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A log file as blocks of plain lines, however it was compressed, encoded or coloured."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zlib
from pathlib import Path
from typing import Any, Callable, Dict, Iterator

from ..basics._errors import BadInput

MAX_BYTES = 2 << 30
_BLOCK = 1 << 18
_LONGEST_LINE = 1 << 20
_COMPRESSED: Dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_COMMON_ESCAPES = ("\x1b[0m", "\x1b[0;32m", "\x1b[0;36m", "\x1b[0;33m")
_ESCAPE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
# A viewer or a ticket drops the escape character, or spells it out.
_LOST_ESCAPE = re.compile(r"(?:\^\[|#033|\\u001b|\\x1b|\\033|ESC|[\ufffd\u241b])?\[(?:0|[01];\d\d)m")


class LogFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.cut_short = False

    def blocks(self) -> Iterator[str]:
        """Yield blocks of whole lines. Each line starts with its newline, and is cut after a megabyte."""
        unfinished = "\n"
        for text in self._texts():
            end = text.rfind("\n")
            if end >= 0:
                yield _plain(unfinished + text[:end])
                unfinished = text[end:]
            elif len(unfinished) < _LONGEST_LINE:
                unfinished += text
        yield _plain(unfinished)

    def _texts(self) -> Iterator[str]:
        try:
            if not self._path.is_file():
                raise BadInput(f"preflight_log names {self._path}, and there is no such file.")
            self._refuse_past_limit(self._path.stat().st_size)
            with self._path.open("rb") as raw:
                start = raw.read(6)
            opener = next((each for magic, each in _COMPRESSED.items() if start.startswith(magic)), open)
            with opener(str(self._path), "rb") as stream:
                yield from self._decoded(stream)
        except EOFError:
            self.cut_short = True
        except (OSError, zlib.error, lzma.LZMAError) as error:
            cause = getattr(error, "strerror", None) or "its compression is damaged"
            raise BadInput(f"{self._path} cannot be read: {cause}.") from None

    def _decoded(self, stream: io.BufferedReader) -> Iterator[str]:
        wide = stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        decoder = codecs.getincrementaldecoder("utf-16" if wide else "utf-8-sig")("replace")
        newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
        total = 0
        for data in iter(lambda: stream.read1(_BLOCK), b""):
            total += len(data)
            self._refuse_past_limit(total)
            yield newlines.decode(data)

    def _refuse_past_limit(self, size: int) -> None:
        if size > MAX_BYTES:
            raise BadInput(f"{self._path} is larger than the limit of {MAX_BYTES >> 30} GiB. Give its last run.")


def _plain(text: str) -> str:
    if "\x1b" in text:
        for common in _COMMON_ESCAPES:  # This is several times as fast as the pattern.
            text = text.replace(common, "")
        text = _ESCAPE.sub("", text)
    elif "[0m" in text:
        text = _LOST_ESCAPE.sub("", text)
    # A log that was truncated in place starts with NULs, and text from a web page has non-breaking spaces.
    return text.replace("\0", "").replace("\u00a0", " ").replace("\u202f", " ").replace("\u2007", " ")
