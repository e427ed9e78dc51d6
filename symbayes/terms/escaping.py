"""Someone's text, made safe to print: on a console, in LaTeX, and inside a formula."""

import re
import unicodedata

_GREEK_NAMES = """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma sigma tau
upsilon varphi chi psi omega epsilon phi vartheta Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"""
_SIGN_NAMES = """times cdot div pm ne le ge approx equiv sim propto cap cup neg wedge vee in notin subset subseteq
setminus emptyset infty to leftarrow Rightarrow Leftrightarrow mid perp sum prod surd cdots vdots ldots"""
GREEK = {
    **dict(zip("αβγδεζηθικλμνξπρςστυφχψωϵϕϑΓΔΘΛΞΠΣΥΦΨΩ", ("\\" + name for name in _GREEK_NAMES.split()), strict=True)),
    **dict(zip("οΑΒΕΖΗΙΚΜΝΟΡΤΧ", ("o", *(rf"\mathrm{{{twin}}}" for twin in "ABEZHIKMNOPTX")), strict=True)),
}
SIGNS = {
    **dict(zip("×·÷±≠≤≥≈≡∼∝∩∪¬∧∨∈∉⊂⊆∖∅∞→←⇒⇔∣⊥∑∏√⋯⋮…", ("\\" + name for name in _SIGN_NAMES.split()), strict=True)),
    "−": "-",
}
_AS_MATHS = {
    **GREEK,
    **{
        accented: rf"\{accent}{{{command}}}"
        for letter, command in GREEK.items()
        for mark, accent in (("\N{COMBINING ACUTE ACCENT}", "acute"), ("\N{COMBINING DIAERESIS}", "ddot"))
        if len(accented := unicodedata.normalize("NFC", letter + mark)) == 1
    },
    **SIGNS,
    **{small: f"{{}}_{digit}" for digit, small in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{small: f"{{}}^{digit}" for digit, small in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    "′": "{}'",
}
"""Characters that pdflatex has only in maths."""

_RESERVED = {character: "\\" + character for character in "&%$#_{}"}
_RESERVED_IN_MATHS = _RESERVED | {"\\": r"\backslash", "~": r"\sim", "^": r"\hat{\ }", "`": r"\grave{\ }"}
_RESERVED_IN_MATHS |= {"<": "<", ">": ">", "|": r"\vert", '"': r'\mathtt{"}'}
_RESERVED_IN_TEXT = _RESERVED | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_RESERVED_IN_TEXT |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
_RESERVED_IN_TEXT |= {'"': r"\texttt{\char34}", "[": "{[}", "]": "{]}"}

_TEXT_ESCAPES = str.maketrans({sign: rf"\ensuremath{{{{{maths}}}}}" for sign, maths in _AS_MATHS.items()})
_TEXT_ESCAPES |= str.maketrans(_RESERVED_IN_TEXT)
_OUTSIDE_TEXT = _AS_MATHS | _RESERVED_IN_MATHS
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=')(?=')|(?<=,)(?=,)")
_TEXT_BREAK = re.compile(f"([{re.escape(''.join(_OUTSIDE_TEXT))}])|{_LIGATURE.pattern}")


def visible(words: str) -> str:
    """Someone's text with plain spaces, and with control characters spelled out so that nothing obeys them."""
    if not words.isprintable():
        words = "".join(map(_visible_character, words))
    return unicodedata.normalize("NFC", words)


def _visible_character(character: str) -> str:
    if character.isprintable() or character in "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}":
        return character
    return " " if character.isspace() else f"<U+{ord(character):04X}>"


def escape_latex(words: str) -> str:
    """Someone's text, so that LaTeX prints it and does nothing else."""
    return _LIGATURE.sub(r"\\/", visible(words).translate(_TEXT_ESCAPES))


def words_in_maths(words: str) -> str:
    """Special characters stand outside `\\text`, since LaTeX, MathJax and KaTeX agree on no escapes inside it."""
    pieces = filter(None, _TEXT_BREAK.split(visible(words)))
    return "".join(
        f"{{{_OUTSIDE_TEXT[piece]}}}" if piece in _OUTSIDE_TEXT else rf"\text{{{piece}}}" for piece in pieces
    )
