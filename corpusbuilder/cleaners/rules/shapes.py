"""What a paragraph looks like: running text, a heading, an imprint. Several rules ask."""

import re

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
QUOTES = "\"“'‘«»„"
_SPEECH = re.compile(rf"[{QUOTES}]|(?:--|—) ?[^-—]")

ROMAN = r"(?=[IVXLC])(?:C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3}))(?<=[IVXLC])"
NUMBER_WORD = r"""(?: (?:twent|thirt|fort|fift|sixt|sevent|eight|ninet)(?:ieth|y(?:[-\ ](?=\w))?)
    | (?:thir|four|fif|six|seven|eigh|nine)teen(?:th)? | eleven(?:th)? | twel(?:ve|fth) | one | two | three
    | (?:four|six|seven|ten)(?:th)? | five | eighth? | nine | first | second[eo]? | third | fifth | ninth
    | last | premi[eè]re? | prim(?:er[oa]?|eiro|o|us) ){1,2}"""
DIVISIONS = {
    "chapter": """chapter | chap\\. | chapitre | kapitel | cap[ií]tulo | capitolo | hoofdstuk | luku | fejezet
        | rozdział | глава | stave | canto | lecture""",
    "letter": "letter | lettre",
    "act": "act | acte | acto | atto | akt | actus | aufzug",
    "scene": "scene | scène | escena | scena | szene | scoena",
    "part": "book | part | volume | vol\\. | livre | partie | buch | teil | libro | parte | boek | deel",
}
_DIVISION = " | ".join(DIVISIONS.values())

# `CHAPTER IV`, `Book the First`, `3. LUKU`, `SECOND ACT`, and a bare `IV.` or `4.`
NUMBERED = re.compile(
    rf"""[\s_=*]*+ (?:
        (?P<named> (?i: (?:{_DIVISION}) \ ++ (?:the\ )? (?:\d{{1,3}}(?:st|[nr]?d|th)?|{ROMAN}|{NUMBER_WORD})
                      | (?:\d{{1,3}}\.|{ROMAN}\.?|\w+(?:tes|ter|ste|de))
                        \ (?:luku|kapitel|fejezet|hoofdstuk) )
                 | (?:(?:FIRST|SECOND|THIRD|FOURTH|FIFTH)\ ACT | CHAPTER{ROMAN}) (?=\W*$) ) \b
      | (?P<bare> \d{{1,3}} | {ROMAN} ) (?: [.):] | \ \  | \ ?-- | \ ?— | [_=*]*+$ ) )""",
    re.VERBOSE | re.MULTILINE,
)
PREFACE_WORDS = r"""pr[eé]face | prefatory\ \w+ | introduction | introductory(?:\ \w+)? | foreword
    | vorwort | vorrede | einleitung | avant-propos | pr[oó]logo | prefacio | prefazione | voorwoord
    | inleiding | esipuhe | alkulause | förord | előszó | biographical\ \w+ | memoir"""
OPENING = re.compile(
    rf"""[\s_=*]*+ (?:(?:the|an?)\ )? (?:\w+['’]s?\ )?
    (?: {PREFACE_WORDS} | prologue | proem | dramatis\ person\w+ | persons(?:\ \w+)* | characters
      | personnages | personen | personajes | argument | induction | advertisement | note | notice
      | to\ the\ reader )
    (?: [\W_]*+$ | \ (?:to|of|in)\ the\b )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
TRANSCRIBERS_NOTE = re.compile(
    r"""[\W_]{0,400}+ (?:[a-z]++\ ){0,2}?
    (?: (?:transcriber|preparer|poster|redactor|scanner|digitizer|e-?text\ editor|producer)['’]?s?['’]?
            \ (?:\w+\ )?(?:notes?|comments?|changes|amendments|corrections|bookmarks|remarks)
      | publisher.s\ note(?=\W+(?:italics|as\ part\ of\ the\ conversion))
      | transcription\ notes? | notes?\ (?:by|from|of)\ the\ transcriber
      | notes?\ (?:du\ transcripteur|(?:de|sur\ la)\ transcription) | au\ lecteur(?=\W+cette\ version)
      | anmerkung(?:en)?\ zur\ transkription | im\ folgenden\ (?:werden|sind)\ \w+\ (?:geändert|änderung)
      | notas?\ del?\ transcrip\w+ | not[ae]\ d\w+\ tra[ns]+cri\w+ | opmerking(?:en)?\ van\ de\ bewerker
      | afskriverens\ bemærkninger | noteringar(?=:\s+originalets) | typographical\ errors\ corrected )""",
    re.VERBOSE | re.IGNORECASE,
)
# For lower-case text.
IMPRINT = re.compile(
    r"""(?:&|\band)\ (?:co|company|sons?)\b[.,] | \b(?:
        copyright(?:ed)?\b(?=.{0,60}(?:\d{4}|\bby\b|\bof\b)) | rights\b.{0,60}\breserved | act\ of\ congress
      | (?:made|manufactured)\ (?:and\ \w+\ )?in\ (?:the\ u|u\.|great|england|canada|germany)
      | (?:printed|published)\ (?:and\ \w+\ )?(?:by|in|for|at|\w+,?\ \d{4}|\d{4})
      | electrotyped | first\ (?:published|printed|edition|issued) | reprinted | printers?\b(?:,|\ to|\.?$)
      | publishers?\b[\W_]*+$ | ltd\b | publishing\ co | \w+\ press(?:[\W_]*+$|,)
      | droits\b.{0,90}\br[ée]serv | imprimerie | druck\ von | rechte\ vorbehalten | kirjapaino )""",
    re.VERBOSE,
)
PRICE = re.compile(
    r"""\$\ ?\d | \d_?s\.?_?\ (?:\d+_?d|net) | \b\d+_?s\._?(?:\s|$) | \d\ (?:cents|fr\.|francs) | \d/[-6]
      | \b(?: 8vo | 12mo | 16mo | 18mo | 32mo | 4to | post-?paid | post\ free | in-(?:8|12|18) | price,?\ \d
            | cloth(?:,|\ gilt|\ extra) )""",
    re.VERBOSE | re.IGNORECASE,
)
THE_END = re.compile(
    r"[\W_]*+(?:the end|finis|fin|ende|einde|loppu|end of (?:the )?vol\w*\W+\w+)(?:[^\w\n]|_)*+$", re.I | re.M
)
# A page's number can stand before the heading that opens the page.
BEFORE_HEADING = r"(?:[\[{][\w.\ ]{1,10}[\]}]\s?)? [\ _=*~\#]*+"


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def lower_case(text: str) -> str:
    return " ".join(text[:1000].replace("_", "").lower().split())


def is_running(text: str, fewest: int = 8) -> bool:
    """Whether it reads as sentences or verse, and not as a title or a list."""
    words = text[:500].split(maxsplit=60)[:60]
    if len(words) < fewest:
        # Chinese and Japanese have neither capitals nor spaces.
        return len(text) > 15 and any(mark in text for mark in "，。、")
    if sum(map(str.islower, words)) > (0.5 if len(words) < 40 else 0.4) * len(words):
        return True
    return 2 * sum(word.isalpha() and word.lower() == word.upper() for word in words[:20]) > len(words[:20])


def is_speech(text: str) -> bool:
    """Dialogue opens in the margin, with a quotation mark or a dash."""
    return _SPEECH.match(text) is not None and is_running(text, 4)


def is_heading(text: str) -> bool:
    return len(text) < 250 and text.count("\n") < 4 and bool(NUMBERED.match(text) or OPENING.match(text))
