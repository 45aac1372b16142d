"""A colour per rule, for the pages and the terminal. Rules of one family have neighbouring hues."""

_HUES = {
    # The distributor's text
    "header": 215,
    "footer": 235,
    "credits": 200,
    "notice": 250,
    "furniture": 190,
    # Front and back matter
    "title-page": 145,
    "contents": 170,
    "preface": 100,
    "index": 125,
    "advertisement": 80,
    "imprint": 158,
    # Inside the text
    "illustration": 42,
    "footnote": 28,
    "sidenote": 55,
    "page-number": 66,
    "running-title": 35,
    "transcriber-note": 270,
    # The user's own
    "cut": 320,
    "start": 300,
    "end": 335,
}
_OTHER_HUE = 285
_TERMINAL_COLOURS = ("yellow", "yellow", "green", "cyan", "bright_blue", "magenta", "magenta")


def hue(rule: str) -> int:
    return _HUES.get(rule, _OTHER_HUE)


def terminal_colour(rule: str) -> str:
    return _TERMINAL_COLOURS[round(hue(rule) / 60)]
