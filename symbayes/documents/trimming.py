"""What stands in a side and is no part of its formula: punctuation, a label, a unit, or a bracket too many."""

from collections.abc import Sequence

from symbayes.reading.latex.tokens import CLOSERS, OPENERS, Token, outermost, token_at

_PUNCTUATION = ("×", "-", "_", "!", "?", '"', "{", "}")
_LEADERS = ("dots", "-", ".")


def trimmed(tokens: Sequence[Token]) -> Sequence[Token]:
    return _with_brackets_mended(_without_units(_without_a_label(_without_punctuation(tokens))))


def _without_punctuation(tokens: Sequence[Token]) -> Sequence[Token]:
    """Or the end of italics."""
    while len(tokens) > 1 and tokens[-1].mode != "maths" and tokens[-1].kind in _PUNCTUATION:
        if tokens[-1].kind == "}" and tokens[-2].kind != "{":
            break
        tokens = tokens[:-1]
    return tokens


def _without_a_label(tokens: Sequence[Token]) -> Sequence[Token]:
    """As in `… ---- (1)`."""
    kinds = [token.kind for token in tokens]
    if kinds[-3:] not in (["(", "number", ")"], ["(", "word", ")"]):
        return tokens
    end = len(tokens) - 3
    while end > 1 and kinds[end - 1] in _LEADERS:
        end -= 1
    leader = kinds[end:-3]
    is_a_label = (len(leader) > 1 or leader == ["dots"]) and kinds[end - 1] in ("number", "%", *CLOSERS)
    is_a_product = (
        "dots" in kinds[:end]
        or "!" in kinds
        or (leader == ["dots"] and kinds[end - 2] == "number" and kinds[end - 1] == ")")
    )
    return tokens[:end] if is_a_label and not is_a_product else tokens


def _without_units(tokens: Sequence[Token]) -> Sequence[Token]:
    """The words of `\\frac{2 \\text{ red balls}}{5 \\text{ balls}}`, if the same thing is counted throughout."""
    kept: list[Token] = []
    units: list[str] = []
    for token in tokens:
        words = 0
        while (
            token.kind == "}" and (word := token_at(kept, len(kept) - 1 - words)).kind == "word" and word.mode == "text"
        ):
            words += 1
        if words and [each.kind for each in kept[-words - 2 : -words]] == ["{", "number"]:
            units.append(kept[-1].text.removesuffix("s"))
            del kept[-words:]
        kept.append(token)
    return kept if len(units) > 1 == len(set(units)) else tokens


def _with_brackets_mended(tokens: Sequence[Token]) -> Sequence[Token]:
    """A bracket without a partner is closed or dropped, if it makes no difference where the partner was to go."""
    strays = [place for place, token in enumerate(tokens) if token.kind == "stray"]
    if len(strays) != 1 or (stray := tokens[place := strays[0]]).text not in "()":
        return tokens
    if stray.text == ")":
        before = _up_to_the_edge(tokens[:place][::-1], CLOSERS, OPENERS)[::-1]
        is_doubled = token_at(tokens, place - 1).kind == ")" and not outermost(before, "+-/")
        return [*tokens[:place], *tokens[place + 1 :]] if is_doubled else tokens
    inside = _up_to_the_edge(tokens[place + 1 :], OPENERS, CLOSERS)
    if len(inside) in (0, len(tokens) - place - 1) or any(token.kind in "(+-×/" for token in inside):
        return tokens
    return [
        *tokens[:place],
        stray.turned("("),
        *inside,
        inside[-1].turned(")", ")"),
        *tokens[place + 1 + len(inside) :],
    ]


def _up_to_the_edge(tokens: Sequence[Token], deeper: frozenset[str], shallower: frozenset[str]) -> Sequence[Token]:
    """The first of the tokens, as far as the group goes that they start in."""
    depth = 0
    for place, token in enumerate(tokens):
        depth += (token.kind in deeper) - (token.kind in shallower)
        if depth < 0:
            return tokens[:place]
    return tokens
