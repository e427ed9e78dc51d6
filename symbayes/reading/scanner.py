"""Cutting a statement into the tokens of `notation.lark`.

A token can depend on its place: `+` adds or is a test result, a comma separates or is part of a number, and
`check` is a keyword or a name. Settling that here keeps the grammar small.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from gmpy2 import mpq
from lark import Token
from sympy import Symbol

from symbayes.reading import hints, keywords
from symbayes.reading.laws import LAW_NAMES
from symbayes.reading.names import DOTS, NAME, Vocabulary, checked_name, stray_character
from symbayes.reading.numerals import MORE_AFTER_COMMA, NUMERAL, read_numeral, refuse_thousands
from symbayes.reading.phrases import Phrase
from symbayes.reading.sizes import size_of_value
from symbayes.reading.trials import TOO_MANY_TRIALS
from symbayes.terms.conversion import as_term, fraction_term
from symbayes.terms.errors import InputError
from symbayes.terms.events import SURE, Negation
from symbayes.terms.expressions import FUNCTIONS, Count, Number, Odds, Probability
from symbayes.terms.limits import MOST_NESTING, MOST_TRIALS
from symbayes.terms.trials import Grid

# With nothing after it to add or subtract, a sign is a test result.
_RESULT = r"[-+](?=\s*(?:$|[)|,'&∩∪^=→]|->|(?i:and|or|given|equally\s+likely)\b))"
_PATTERNS = {
    "open": r"\(",
    "close": r"\)",
    "tally": r"(?i:(?P<kind>exactly|at\s+least|at\s+most)\s+(?P<number>\d{1,9})\s+of\b)",
    "two_words": r"(?i:equally\s+likely|each\s+of)\b",
    "hyphenated_not": rf"(?i:not)(?!{_RESULT})-",
    "word": rf"(?P<name>{NAME})(?:{DOTS}(?P<last>{NAME}|\d+)|\s*\^?(?P<result>{_RESULT}))?",
    "range": rf"(?P<low>-?\d+){DOTS}(?P<high>-?\d++)(?!\.\d)",
    "numeral": NUMERAL,
    "quoted": r'"[^"]*"',
    "lone_result": _RESULT,
    "operator": r"->|\*\*|[<>!=]=|=[<>]|<>|\.{2,3}|.",
}
_TOKEN = re.compile(r"\s*+(?:" + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()) + ")")

_OPERATORS = {
    "SIGN": "= < > ≤ ≥ ≠ ≈ <= >= !=",
    "PLUS_MINUS": "+ -",
    "TIMES_OVER": "* × · /",
    "_RAISED": "^ **",
    "_PRIME": "'",
    "_ARROW": "-> →",
    "NOT": "~ ¬ !",
    "AND": "& ∩",
    "OR": "∪",
    "COMMA": ",",
    "VBAR": "|",
}
_OPERATOR_TYPES = {spelling: kind for kind, spellings in _OPERATORS.items() for spelling in spellings.split()}
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}
_MEASURES = {"P": Probability, "Pr": Probability, "count": Count, "odds": Odds}
_LIST_FUNCTIONS = ("min", "max", "binomial")
_OPERAND_ENDS = ("NAME", "NUMBER", "RUN", "RPAR", "_PRIME")

# For each spelling, the field of `Style` that it sets, and the nearest that the printer has.
_STYLES = {
    **{mark: ("negation", mark) for mark in ("not", "not-", "'", "^c", "~", "¬")},
    **{word: ("conjunction", word) for word in (",", "and", "∩")},
    **{word: ("disjunction", word) for word in ("or", "∪")},
    **{word: ("probability", word) for word in ("P", "Pr")},
    **{sign: ("times", sign) for sign in ("×", "·")},
    "!": ("negation", "~"),
    "&": ("conjunction", "and"),
}

_BRACKET_AHEAD = re.compile(r"\s*\(")
_COMPLEMENT_AHEAD = re.compile(r"\s*[cC]\b")
_LAW = rf"(?!(?i:not)\b){NAME}\s*\(|(?i:flat|uniform|jeffreys)$"
_USED_AS_A_NAME = re.compile(rf"\s*(?:[=<>≤≥≠≈*×·/^]|!=|~\s*(?:{_LAW})|(?i:in\s+(?:[-.\d]|grid\b)))")
_SUM_WITH_A_SIGN_AHEAD = re.compile(r"\s*[-+(].*[=<>≤≥≠≈]")
_EQUALS_AHEAD = re.compile(r"\s*=(?!=)")
_EVENT_AHEAD = re.compile(rf'\s*(?:{NAME}|["(~¬]|!(?!=)|{_RESULT})')
_VARIED_COUNT = re.compile(rf'(?:(?!(?i:not|exactly|at)\b){NAME}\s|\([^()]*\))\s*+(?!(?i:and|or)\b)(?:{NAME}|["(¬])')
_COMPARISON_AHEAD = re.compile(r",(?:\([^()]*\)|(?!\b(?i:and|or|given)\b)[^,|()&∩∪])*?[=<>≤≥≠]")


class Place(Enum):
    """What the innermost brackets hold, which decides what a comma there means."""

    ARITHMETIC = auto()
    NUMBERS = auto()
    EVENTS = auto()
    JOINT_EVENT = auto()


_AFTER_KEYWORD = {
    **dict.fromkeys(("IN", "OBSERVE", "PRIOR"), Place.NUMBERS),
    **dict.fromkeys(map(str.upper, (*keywords.CLAIMS, "outcomes")), Place.EVENTS),
    "LET": Place.JOINT_EVENT,
}


@dataclass
class Scanner:
    """Scans the statements of one file, and notes the spellings that its author uses."""

    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    style: dict[str, Any] = field(default_factory=dict)

    def tokens(self, text: str, start: int, place: Place, is_statement: bool) -> list[Token]:
        """The tokens from `start` on. A name, a number or a run has its `Phrase` as its value."""
        return _Scan(self, text, start, place, is_statement).run()


class _Scan:
    """One pass over a statement. There is a method for each of `_PATTERNS`."""

    def __init__(self, scanner: Scanner, text: str, start: int, place: Place, is_statement: bool) -> None:
        self.vocabulary, self.style = scanner.vocabulary, scanner.style
        self.text = text.rstrip().removesuffix(".").rstrip()  # a statement may end like a sentence
        self.start = self.end = start
        self.is_statement = is_statement
        self.tokens: list[Token] = []
        self.previous = ""
        self.place = place
        self.open_brackets: list[tuple[int, Place]] = []

    def run(self) -> list[Token]:
        try:
            while found := _TOKEN.match(self.text, self.end):
                kind = str(found.lastgroup)
                self.start, self.end = found.span(kind)
                if self.previous in ("OBSERVE", "COMMA") and self.has_varied_count():
                    self.emit("_COUNT_AHEAD")
                getattr(self, kind)(found)
        except InputError as error:
            raise InputError(error.message, column=self.start + 1) from None
        if self.open_brackets:
            raise InputError("this bracket is never closed: a `)` is missing", column=self.open_brackets[-1][0] + 1)
        return self.tokens

    def emit(self, kind: str, value: object = None) -> None:
        token = Token(kind, self.text[self.start : self.end], None, None, self.start + 1)  # by place is quicker
        token.value = value
        self.tokens.append(token)
        self.previous = kind

    def note_spelling(self, spelling: str) -> None:
        if spelling in _STYLES:
            self.style.setdefault(*_STYLES[spelling])

    # Brackets and operators.

    def open(self, found: re.Match[str]) -> None:
        if len(self.open_brackets) >= MOST_NESTING + (self.previous == "MEASURE"):
            raise InputError(f"over {MOST_NESTING} brackets are nested here, which is the limit")
        self.open_brackets.append((self.start, self.place))
        self.place = self.place_inside()
        self.emit("LPAR")

    def place_inside(self) -> Place:
        if self.previous in ("MEASURE", "SUMMARY"):
            return Place.JOINT_EVENT
        if self.previous == "TALLY":
            return Place.EVENTS
        if self.previous == "FUNCTION":
            return Place.NUMBERS if self.tokens[-1].value in _LIST_FUNCTIONS else Place.ARITHMETIC
        if self.previous in ("LAW", "GRID"):
            return Place.NUMBERS
        return Place.JOINT_EVENT if self.among_events else Place.ARITHMETIC

    @property
    def among_events(self) -> bool:
        return self.place in (Place.EVENTS, Place.JOINT_EVENT)

    @property
    def lists_choices(self) -> bool:
        """Whether this is after the `in` of `vary`."""
        return self.place is Place.NUMBERS and self.lead == "VARY"

    @property
    def lead(self) -> str:
        return self.tokens[0].type if self.tokens else ""

    @property
    def starts_hypotheses(self) -> bool:
        return self.previous == "IN" and self.lead == "NAME"

    def close(self, found: re.Match[str]) -> None:
        if not self.open_brackets:
            raise InputError("this bracket closes nothing: a `(` is missing, or it is one too many")
        _, self.place = self.open_brackets.pop()
        self.emit("RPAR")

    def operator(self, found: re.Match[str]) -> None:
        spelling = found["operator"]
        kind = "_DOTS" if spelling.startswith("..") and self.lists_choices else _OPERATOR_TYPES.get(spelling)
        if kind is None:
            raise InputError(hints.MISSPELT_SIGNS.get(spelling[:2]) or stray_character(spelling))
        if spelling == "~" and self.previous == "NAME":
            self.emit("_DISTRIBUTED")
            return
        if spelling == "^" and self.among_events and _COMPLEMENT_AHEAD.match(self.text, self.end):
            self.note_spelling("^c")
        elif spelling != "," or self.place is Place.JOINT_EVENT:
            self.note_spelling(spelling)
        if spelling == "/":
            self.start = found.start()  # the space before it tells x / 1/2 from x/1/2
        self.emit(kind, _SIGNS.get(spelling, spelling))

    # Words.

    def tally(self, found: re.Match[str]) -> None:
        self.emit("TALLY", (" ".join(found["kind"].lower().split()), int(found["number"])))

    def two_words(self, found: re.Match[str]) -> None:
        self.emit("_".join(found["two_words"].upper().split()))

    def hyphenated_not(self, found: re.Match[str]) -> None:
        self.note_spelling("not-")
        self.emit("NOT")

    def word(self, found: re.Match[str]) -> None:
        name = checked_name(found["name"])
        if keyword := self.keyword(name, found.end("name")):
            self.end = found.end("name")
            self.note_spelling(name.lower())
            self.emit(keyword)
            self.place = _AFTER_KEYWORD.get(keyword, self.place)
        elif self.is_law(name):
            self.end = found.end("name")
            self.emit("LAW")
        elif self.is_in_a_law and (equals := _EQUALS_AHEAD.match(self.text, self.end)):
            self.end = equals.end()
            self.emit("PARAMETER", name.lower())
        elif found["last"]:
            self.emit("RUN", Phrase(self.start + 1, members=self.vocabulary.run(name, found["last"])))
        elif found["result"]:
            self.test_result(name, found["result"])
        elif not (_BRACKET_AHEAD.match(self.text, self.end) and self.function(name)):
            if self.previous == "NUMBER" and name.startswith("_"):
                raise InputError("write a number without underscores, as 1000 or 1,000")
            event = SURE if name.lower() == "all" else self.vocabulary.event(name)
            self.emit("NAME", Phrase(self.start + 1, Symbol(name), event))

    def keyword(self, name: str, end: int) -> str | None:
        """The type of the keyword that the name is in this place, if it is one."""
        word = name.lower()
        if word in keywords.CONNECTIVES:
            return keywords.CONNECTIVES[word] if name == word or self.previous in _OPERAND_ENDS else None
        if word == "not":
            return "NOT"
        if word == "in":
            follows_a_name = self.is_statement and self.previous in ("NAME", "RUN")
            lists = follows_a_name and (len(self.tokens) == 1 or self.tokens[0].type in ("VARIABLE", "VARY"))
            return "IN" if lists else None
        if word == "step" and self.lists_choices:
            return "STEP"
        leads = self.is_statement and self.previous in ("", "CHECK", "PROVE", "REQUIRE")
        if not leads or _USED_AS_A_NAME.match(self.text, end):
            return None
        if word == "prior" and _SUM_WITH_A_SIGN_AHEAD.match(self.text, end):
            return None
        if word in (keywords.CLAIMS if self.previous else keywords.STATEMENTS):
            return word.upper()
        hints.refuse_false_keyword(name, self.text[end:])
        return None

    def is_law(self, name: str) -> bool:
        """After `prior`, a name already in use is a symbol: the beta of `prior beta (1 - beta)`."""
        is_new_law = name.lower() in LAW_NAMES and name not in self.vocabulary.used
        return self.previous == "_DISTRIBUTED" or (self.previous == "PRIOR" and is_new_law)

    @property
    def is_in_a_law(self) -> bool:
        return len(self.open_brackets) == 1 and any(token.type == "LAW" for token in self.tokens[1:3])

    def function(self, name: str) -> bool:
        """Emits the head of a call, if the name is one. Any other name multiplies the brackets after it."""
        word = name.lower()
        if measure := _MEASURES.get(name) or _MEASURES.get(word):
            self.note_spelling(name)
            self.emit("MEASURE", measure)
        elif word in FUNCTIONS:
            self.emit("FUNCTION", word)
        elif word in keywords.SUMMARIES:
            self.emit("SUMMARY", word)
        elif word == "grid" and self.starts_hypotheses:
            self.emit("GRID")
        else:
            hints.refuse_missing_function(word)
            return False
        return True

    def quoted(self, found: re.Match[str]) -> None:
        name = found["quoted"][1:-1]
        if not name:
            raise InputError("there is no name between these quotation marks")
        self.emit("NAME", Phrase(self.start + 1, event=self.vocabulary.event(name)))

    def lone_result(self, found: re.Match[str]) -> None:
        if self.previous in _OPERAND_ENDS:
            self.emit("PLUS_MINUS")
        else:
            self.test_result("", found["lone_result"])

    def test_result(self, test: str, sign: str) -> None:
        positive = self.vocabulary.event(test + "+")
        self.emit("NAME", Phrase(self.start + 1, event=positive if sign == "+" else Negation(positive)))

    # Numbers.

    def numeral(self, found: re.Match[str]) -> None:
        if self.previous in ("NUMBER", "NAME"):
            raise InputError(hints.number_after(self.tokens[-1], found["numeral"]))
        if self.text.startswith(",", self.end):
            if self.comma_separates(self.end):
                refuse_thousands(self.text, self.start, self.end)
            elif more := MORE_AFTER_COMMA.match(self.text, self.end):
                self.end = more.end()
        number, has_decimal_comma = read_numeral(self.text[self.start : self.end])
        if has_decimal_comma:
            self.style["decimal_comma"] = True
        if self.starts_result and _EVENT_AHEAD.match(self.text, self.end):
            self.repeats(number)
        else:
            self.emit("NUMBER", Phrase(self.start + 1, number, size=size_of_value(number.value)))

    @property
    def starts_result(self) -> bool:
        return self.lead == "OBSERVE" and self.previous in ("OBSERVE", "COMMA") and not self.open_brackets

    def has_varied_count(self) -> bool:
        """Whether the result that starts here has a count that is no numeral: observe h H, (10 - h) not H."""
        return (
            self.vocabulary.is_of_template and self.starts_result and bool(_VARIED_COUNT.match(self.text, self.start))
        )

    def repeats(self, number: Number) -> None:
        if number.value.denominator != 1 or number.spelling.endswith("%"):
            raise InputError("a result is observed a whole number of times, as in observe 3 H, 2 not H")
        if number.value > MOST_TRIALS:
            raise InputError(TOO_MANY_TRIALS)
        self.emit("REPEATS", int(number.value))

    def comma_separates(self, at: int) -> bool:
        """Among events, only with a comparison on each side: P(X = 1,2 < Y), but not P(X = 0,5) or P(0,5 < X)."""
        if not self.among_events:
            return self.place is Place.NUMBERS
        return bool(_COMPARISON_AHEAD.match(self.text, at)) and "SIGN" in self.types_in_this_event()

    def types_in_this_event(self) -> Iterator[str]:
        """The types of the tokens so far, backwards to where the current event began."""
        opened = self.open_brackets[-1][0] if self.open_brackets else -1
        for token in reversed(self.tokens):
            if token.type in ("COMMA", "VBAR", "AND", "OR") or token.column == opened + 1:
                return
            yield token.type

    def range(self, found: re.Match[str]) -> None:
        refuse_thousands(self.text, self.start, self.end, is_run=True)
        if self.lists_choices:  # these are never listed, so the ends and the dots are tokens of their own
            self.end = found.end("low")
            start = mpq(found["low"])
            self.emit("NUMBER", Phrase(self.start + 1, fraction_term(start), size=size_of_value(start)))
            return
        values = self.vocabulary.indices(found["low"], found["high"])
        if self.starts_hypotheses and self.end == len(self.text):
            self.emit("WHOLE_RANGE", Grid(as_term(values[0]), as_term(values[-1]), len(values), is_run=True))
        else:
            self.emit("RUN", Phrase(self.start + 1, members=tuple(map(as_term, values))))
