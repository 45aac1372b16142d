"""Headers name a language, while the catalog and HTML give its code."""

from corpusbuilder.naming import fold

_CODES = {
    "afrikaans": "af", "arabic": "ar", "bulgarian": "bg", "catalan": "ca", "chinese": "zh", "czech": "cs",
    "danish": "da", "dutch": "nl", "english": "en", "esperanto": "eo", "finnish": "fi", "french": "fr",
    "german": "de", "greek": "el", "hebrew": "he", "hungarian": "hu", "icelandic": "is", "irish": "ga",
    "italian": "it", "japanese": "ja", "latin": "la", "norwegian": "no", "polish": "pl", "portuguese": "pt",
    "romanian": "ro", "russian": "ru", "serbian": "sr", "spanish": "es", "swedish": "sv", "tagalog": "tl",
    "welsh": "cy",
}  # fmt: skip


def language_code(language: str) -> str:
    """`English`, `EN` and `en-GB` all give `en`. A name that is not listed stays as it is."""
    words = fold(language).split()
    return next((_CODES[word] for word in words if word in _CODES), words[0] if words else "")
