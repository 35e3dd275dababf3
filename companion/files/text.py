"""From bytes to text, and from text to the words and numbers that people mean by it."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from companion.files.errors import Unreadable, quoted

SAVE_MARK = b"SQLite format 3\0"

_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"),
    *(f"cp{page}" for page in (1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 874, 932, 949)),
]
"""What editors and spreadsheets save in: Unicode, and the code pages of Windows."""
_FAVOUR: dict[str | None, float] = {"cp1252": 1.33}
"""A few names score alike in several code pages, and most files that are not Unicode are Western."""
_YES = frozenset({"true", "yes", "y", "on", "1"})
_NO = frozenset({"false", "no", "n", "off", "0"})
_MINUS = str.maketrans("−–—", "---")
_WHOLE = re.compile(r"[+-]?(\d{1,20}|[1-9]\d{0,2}([, '’_]\d{3}){1,5})(\.0{1,2}|\.0{4,}|,0{1,2})?", re.ASCII)
_TWO_MEANINGS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_DECIMAL = re.compile(r"[+-]?(\d{1,20}\.?\d{0,30}|\.\d{1,30})(e[+-]?\d{1,3})?", re.ASCII | re.IGNORECASE)


def decode(data: bytes) -> str:
    """The text of a file, with plain line ends and composed accents."""
    if data.startswith(SAVE_MARK):
        raise Unreadable("This is a save. End its name in .siege, or open it with 'siegeworks serve'.")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise Unreadable("This is not text in any encoding that can be read. Save it as UTF-8.") from None
    if "\0" in text:
        raise Unreadable("This is not a text file.")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    # Text copied from a web page or a chat brings no-break spaces and code fences with it.
    text = text.replace("\xa0", " ")
    if fenced := re.match(r"\s*```\w* *(?=\n)", text):
        text = "\n" * fenced[0].count("\n") + text[fenced.end() :].rstrip().removesuffix("```")
    return unicodedata.normalize("NFC", text)


def encoding_notes(data: bytes) -> list[str]:
    """A guess, with some of the words that it gave, so that the GM can judge it."""
    encoding = _encoding(data)
    if encoding.startswith(("utf", "ascii")):
        return []
    words = (word for word in re.split(r"[\s,;:\"\[\]{}|]", data.decode(encoding)) if not word.isascii())
    sample = ", ".join(map(quoted, list(dict.fromkeys(filter(str.isprintable, words)))[:5]))
    return [
        f"The file is not in UTF-8, so its encoding was guessed: {encoding}, which gives {sample}. "
        "If that is wrong, save it as UTF-8."
    ]


def _encoding(data: bytes) -> str:
    import chardet  # Few files need it, and every command would wait for it.

    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    encoding = max(guesses, key=lambda it: it["confidence"] * _FAVOUR.get(it["encoding"], 1))["encoding"]
    if not encoding:
        raise Unreadable("This is not a text file.")
    return encoding


def normalize_key(word: str) -> str:
    """A key or keyword without its case, spaces and separators."""
    return re.sub(r"[\s_\-\u200b\ufeff]+", "", unicodedata.normalize("NFKC", word)).casefold()


def suggestion(word: str, known: Iterable[str], cutoff: float = 0.65) -> str | None:
    by_fold = {normalize_key(option): option for option in known}
    typed = normalize_key(word)[:100]
    near = get_close_matches(typed, by_fold, n=3, cutoff=cutoff)
    # Swapped letters are the commonest slip, and difflib rates `stie` as near to `size` as to `site`.
    return by_fold[min(near, key=lambda option: sorted(option) != sorted(typed))] if near else None


def misspelt(word: str, known: Iterable[str]) -> str | None:
    """What `word` is a slip for, where it may as well be another word: `twon`, but not `religion`."""
    typed = normalize_key(word)
    alike = [
        it
        for it in known
        if normalize_key(it)[:1] == typed[:1] and abs(len(normalize_key(it)) - len(typed)) <= 1
    ]
    swapped = (it for it in alike if sorted(normalize_key(it)) == sorted(typed))
    return next(swapped, None) or suggestion(word, alike, cutoff=0.84)


def truth(text: str) -> bool | None:
    word = normalize_key(text)
    return True if word in _YES else False if word in _NO else None


def whole_number(text: str) -> int | None:
    """`1,200` and `+3` are whole numbers. `1.200` is not: it means two things."""
    match = _WHOLE.fullmatch(_plain_number(text))
    if not match:
        return None
    return int(re.sub(r"\D", "", match[1])) * (-1 if match[0].startswith("-") else 1)


def number(text: str) -> float | None:
    plain = _plain_number(text)
    if grouped := re.fullmatch(r"([+-]?\d{1,3}([,. '’])\d{3}(?:\2\d{3})*)(?!\2)[.,](\d+)", plain):
        plain = f"{grouped[1].replace(grouped[2], '')}.{grouped[3]}"
    elif re.fullmatch(r"[+-]?(\d+,(\d{1,2}|\d{4,})|(0|\d{4,}),\d{3})", plain):
        plain = plain.replace(",", ".")
    return float(plain) if _DECIMAL.fullmatch(plain) else None


def numbers(texts: list[str]) -> list[float | None]:
    """Numbers that were typed alike, so that `2.5` among them shows what `1.200` means. None is no number.

    It raises `Doubt` where nothing shows that, unless all are of one form, and so in proportion either way.
    """
    plain = [_plain_number(text) for text in texts]
    sure = [text for text in plain if not _TWO_MEANINGS.fullmatch(text)]
    marks = {found[1] for text in sure if (found := re.search(r"([.,])\d+$", text)) and number(text)}
    if not marks and any(re.fullmatch(r"[+-]?\d{1,3}(\.\d{3}){2,}", text) for text in sure):
        marks = {","}
    if len(marks) != 1 and any(map(number, sure)):
        for index, text in enumerate(plain):
            if "." in text and _TWO_MEANINGS.fullmatch(text):
                raise Doubt(index)
    point, thousands = ",." if marks == {","} else ".,"
    grouped = re.compile(rf"[+-]?[1-9]\d{{0,2}}([{thousands} '’]\d{{3}})+")
    return [
        number(re.sub(r"[., '’]", "", text))
        if grouped.fullmatch(text)
        else number(text.replace(point, ".") if _TWO_MEANINGS.fullmatch(text) else text)
        for text in plain
    ]


class Doubt(Exception):
    def __init__(self, index: int) -> None:
        self.index = index


def _plain_number(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_MINUS).strip()
