"""A colour per rule, for the pages and the terminal. Expected cuts are muted; the user's own stand out."""

_FAMILIES = {
    "bright_blue": {
        "header": "#5b7c9e",
        "footer": "#8a9bb3",
        "credits": "#3d9bd1",
        "notice": "#5f6fd0",
        "furniture": "#8b8f87",
    },
    "green": {
        "title-page": "#2f8f6b",
        "contents": "#3bb8b0",
        "preface": "#7fae3f",
        "index": "#1f7f8c",
        "advertisement": "#a9b03a",
        "imprint": "#78bd8e",
    },
    "yellow": {
        "illustration": "#d99a1e",
        "footnote": "#d96b2b",
        "sidenote": "#a5743c",
        "page-number": "#b3a369",
        "running-title": "#d68f78",
        "transcriber-note": "#8f6fc4",
    },
    "magenta": {"cut": "#c9457f", "start": "#ab4fa8", "end": "#d675b8"},
}
_COLOURS = {rule: (web, name) for name, family in _FAMILIES.items() for rule, web in family.items()}
_OTHER = ("#9a8f9c", "cyan")

RULE_ORDER = {rule: place for place, rule in enumerate(_COLOURS)}


def web_colour(rule: str) -> str:
    return _COLOURS.get(rule, _OTHER)[0]


def terminal_colour(rule: str) -> str:
    return _COLOURS.get(rule, _OTHER)[1]
