"""What surrounds a LaTeX solution: the packages that it needs, and the engine."""

import re
from collections.abc import Mapping, Sequence

# The width of the text, in ems.
DOCUMENT_WIDTH = 41.5
FRAGMENT_WIDTH = 34.0

# Escaping has turned Greek and mathematical signs into commands. This finds what is left that pdflatex lacks.
_BEYOND_PDFLATEX = re.compile("[^\0-\u017eȘșȚț–—‘’‚“”„†‡•‰‹›€™]|[ĦħĸĿŀŉŦŧ]")
_COMMENT = re.compile(r"^%.*", re.MULTILINE)
_PACKAGES = {"amsmath": "", "amssymb": r"\mathbb", "xcolor": r"\definecolor", "adjustbox": "adjustbox"}
"""Each with the command that calls for it."""

_PDFLATEX_FONTS = r"""\usepackage[T1]{fontenc}
\usepackage{lmodern}"""
_LUALATEX_FONTS = r"""\usepackage{fontspec}
% A character that none of these fonts has is left blank: add a font for it to the list.
\directlua{
  local fonts = {}
  for _, name in ipairs({"DejaVu Sans"FALLBACKS}) do
    if luaotfload.aux.resolve_fontname(name) then table.insert(fonts, name .. ":mode=node;") end
  end
  luaotfload.add_fallback("symbayes", fonts)
}
\setmainfont{DejaVu Serif}[Scale=0.88, RawFeature={fallback=symbayes}]"""
_EAST_ASIAN = re.compile("[\u2e80-\ud7ff]")
_EAST_ASIAN_FONTS = ', "Noto Serif CJK SC", "Noto Sans CJK SC", "Songti SC", "SimSun"'


def colour_name(colour: str) -> str:
    """Ours have a prefix, so that they can't clash with those of the document around them."""
    return colour if colour.partition("!")[0] in ("black", "white") else f"symbayes{colour}"


def colour_definitions(body: str, palette: Mapping[str, str]) -> list[str]:
    used = set(re.findall(r"symbayes([a-z]+)", body))
    return [
        rf"\definecolor{{{colour_name(name)}}}{{HTML}}{{{code}}}%" for name, code in palette.items() if name in used
    ]


def packages_for(body: str, calling_for: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(name for name, command in calling_for.items() if command in body)


def _packages(body: str, others: Sequence[str]) -> str:
    needed = packages_for(body, _PACKAGES)
    return rf"\usepackage{{{', '.join(dict.fromkeys([*needed, *others]))}}}"


def engine_for(source: str) -> str:
    return "lualatex" if _BEYOND_PDFLATEX.search(_COMMENT.sub("", source)) else "pdflatex"


def fragment(body: str, packages: Sequence[str] = ()) -> str:
    if engine_for(body) == "lualatex":
        fonts = ", and LuaLaTeX with a font for its script"
    else:
        fonts = "" if _COMMENT.sub("", body).isascii() else r" and \usepackage[T1]{fontenc}"
    return f"% Needs {_packages(body, packages)}{fonts}\n{body}"


def document(body: str, packages: Sequence[str] = ()) -> str:
    engine, fonts = engine_for(body), _PDFLATEX_FONTS
    if engine == "lualatex":
        fonts = _LUALATEX_FONTS.replace("FALLBACKS", _EAST_ASIAN_FONTS if _EAST_ASIAN.search(body) else "")
    return rf"""% !TeX program = {engine}
% Compile this file with {engine}.
\documentclass[11pt, a4paper]{{article}}
\usepackage[margin=2.2cm]{{geometry}}
{_packages(body, packages)}
{fonts}
\begin{{document}}
{body}
\end{{document}}"""
