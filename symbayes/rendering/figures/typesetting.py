"""A figure as LaTeX that a teacher can edit: forest for a tree, tabular for a table, TikZ and pgfplots otherwise."""

import textwrap
from collections.abc import Iterator, Mapping

from symbayes.rendering.figures.arranging import FORK, pitch_of, run_of
from symbayes.rendering.figures.labels import Label, Line
from symbayes.rendering.figures.parts import (
    THICK,
    THIN,
    Axis,
    Box,
    Branch,
    Dots,
    Figure,
    Part,
    Plot,
    Point,
    Series,
    Shape,
    Side,
    Stroke,
    Table,
    Text,
    Tree,
)
from symbayes.rendering.preamble import colour_definitions, colour_name
from symbayes.terms.escaping import escape_latex

PACKAGES = {
    "amsmath": "",
    "xcolor": "",
    "adjustbox": "",
    "colortbl": r"\cellcolor",
    "tikz": r"\begin{tikzpicture}",
    "forest": r"\begin{forest}",
    "pgfplots": r"\begin{axis}",
}
"""Each with the command that calls for it."""
_ANCHORS = {"left": "west", "center": "center", "right": "east"}


def typeset(figure: Figure, palette: Mapping[str, str]) -> str:
    """The parts in one box, which shrinks if the page is too small for it."""
    body = "\n\\\\ \\noalign{\\vskip 0.8em}\n".join(map(_part, figure.parts))
    return "\n".join(
        (
            *(f"% {line}" for line in textwrap.wrap(figure.alt, 100)),
            r"\begin{center}",
            *colour_definitions(body, palette),
            r"\begin{adjustbox}{max width=\linewidth, max totalheight=0.8\textheight}",
            r"\begin{tabular}[b]{@{}c@{}}",
            body,
            r"\end{tabular}",
            r"\end{adjustbox}",
            r"\end{center}",
        )
    )


def _part(part: Part) -> str:
    match part:
        case Tree():
            return "\n".join(_forest(part))
        case Table():
            return "\n".join(_tabular(part))
        case Label():
            return f"{{{_label(part)}}}"
    frame = rf"\path (0, 0) rectangle {_at((part.width, part.height))};"
    lines = (f"  {line}" for line in (frame, *map(_shape, part.shapes)) if line)
    return "\n".join((r"\begin{tikzpicture}[x=1em, y=-1em, inner sep=0pt]", *lines, r"\end{tikzpicture}"))


def _line(line: Line) -> str:
    size = r"\displaystyle " if line.height > 2 * line.scale else ""
    pieces = (escape_latex(each) if isinstance(each, str) else f"${size}{line.maths(each)}$" for each in line.phrase)
    written = rf"\textbf{{{''.join(pieces)}}}" if line.bold else "".join(pieces)
    written = written if line.colour == "black" else rf"\textcolor{{{colour_name(line.colour)}}}{{{written}}}"
    return rf"{{\footnotesize {written}}}" if line.small else written


def _label(label: Label, side: Side = "center") -> str:
    if len(label.lines) < 2:
        return "".join(map(_line, label.lines))
    is_tall = label.height > 1.5 * len(label.lines)
    lines = (r" \\[1ex] " if is_tall else r" \\ ").join(f"{{{_line(line)}}}" for line in label.lines)
    return rf"\begin{{tabular}}{{@{{}}{side[0]}@{{}}}}{lines}\end{{tabular}}"


# Trees.


def _forest(tree: Tree) -> Iterator[str]:
    levels = list(tree.levels())
    run = max(map(run_of, levels))
    yield r"\begin{forest}"
    yield r"  for tree={grow'=east, parent anchor=east, child anchor=west, anchor=west, calign=midpoint, s sep=0pt,"
    yield rf"    inner ysep=0pt, minimum height={pitch_of(tree):.1f}em, l sep={FORK + run:.1f}em, tier/.option=level,"
    yield rf"    edge path'={{(!u.parent anchor) -- ([xshift=-{run:.1f}em].child anchor) -- (.child anchor)}}}},"
    yield r"  chance/.style={edge label={node[midway, above, inner sep=1.5pt]{#1}}},"
    yield rf"  lit/.style={{edge={{#1, line width={THICK}em}}}},"
    yield r"  product/.style={no edge, tier=product, for parent={l sep=0.7em}},"
    yield r"  [, coordinate"
    for branch in tree.branches:
        yield from _branch(branch, "    ")
    yield "  ]"
    yield r"\end{forest}"


def _branch(branch: Branch, indent: str) -> Iterator[str]:
    colour = colour_name(branch.colour)
    edge = f"lit={colour}" if branch.lit else f"edge={{{colour}{'' if branch.chance.lines else ', dotted'}}}"
    # The braces keep forest from taking the commas and equals signs of a label for its own.
    yield f"{indent}[{{{_label(branch.event)}}}, {edge}, chance={{{{{_label(branch.chance)}}}}}"
    for child in branch.branches:
        yield from _branch(child, indent + "  ")
    if branch.product:
        product = _label(branch.product, "left")
        product = rf"\colorbox{{{colour}!10}}{{{product}}}" if branch.lit else rf"\hspace{{\fboxsep}}{product}"
        yield f"{indent}  [{{{product}}}, product]"
    yield f"{indent}]"


# Tables.


def _tabular(table: Table) -> Iterator[str]:
    first, *others, last = (side[0] for side in table.sides)
    rule = "|" if table.ruled else ""
    yield rf"\begin{{tabular}}{{{first}{rule}{''.join(others)}{rule}{last}}}"
    for number, row in enumerate(table.rows):
        cells = [
            (rf"\cellcolor{{{colour_name(cell.fill)}}}" if cell.fill else "") + _label(cell.label, side)
            for cell, side in zip(row, table.sides, strict=True)
        ]
        height = max(cell.label.height for cell in row) + (0.6 if table.ruled else 0.3)
        strut = rf"\rule[{0.3 - height / 2:.1f}em]{{0pt}}{{{height:.1f}em}}"
        ruled = table.ruled and number in (0, len(table.rows) - 2)
        yield f"  {' & '.join(cells)}{strut} \\\\" + (r" \hline" if ruled else "")
    yield r"\end{tabular}"


# Drawings.


def _at(point: Point) -> str:
    return f"({round(point[0], 3):g}, {round(point[1], 3):g})"


def _shape(shape: Shape) -> str:
    match shape:
        case Text(at, label, side):
            return rf"\node[anchor={_ANCHORS[side]}] at {_at(at)} {{{_label(label, side)}}};" if label.lines else ""
        case Stroke(points, colour, weight, dash):
            return rf"\draw[{colour_name(colour)}, line width={weight}em, {dash}] {' -- '.join(map(_at, points))};"
        case Box(corner, opposite, fill):
            return rf"\fill[{colour_name(fill)}] {_at(corner)} rectangle {_at(opposite)};"
        case Dots(at, count, pitch, diameter, colour):
            # TeX has no memory for ten thousand circles, so each dot is a dash with round ends.
            dots = f"line width={diameter:.3g}em, line cap=round, dash pattern=on 0pt off {pitch:.4g}em"
            return rf"\draw[{colour_name(colour)}, {dots}] {_at(at)} -- +({count - 0.5}*{pitch:.4g}, 0);"
    return "\n  ".join(_pgfplot(shape))


def _pgfplot(plot: Plot) -> Iterator[str]:
    left, top = plot.corner
    yield rf"\begin{{axis}}[at={{({left:.2f}em, {-top:.2f}em)}}, anchor=north west, scale only axis, clip=false,"
    yield f"  width={plot.width:.2f}em, height={plot.height:.2f}em, axis x line*=bottom, xtick align=outside,"
    yield "  y axis line style={draw=none}, ytick style={draw=none}, ymajorgrids, grid style={black!13},"
    yield "  scaled ticks=false, major tick length=0.2em, minor tick length=0pt, tick label style={inner sep=0.2em},"
    yield f"  {_axis('x', plot.x)},"
    yield f"  {_axis('y', plot.y)}]"
    yield from (f"  {_series(series, plot)}" for series in plot.series)
    yield r"\end{axis}"


def _axis(name: str, axis: Axis) -> str:
    ticks = ", ".join(f"{value:.6g}" for value, _ in axis.ticks) or r"\empty"
    labels = ",".join(f"{{{_label(label)}}}" for _, label in axis.ticks)
    settings = ["mode=log"] * axis.logarithmic + [f"min={axis.low:.6g}", f"max={axis.high:.6g}"]
    return ", ".join(name + setting for setting in (*settings, f"tick={{{ticks}}}", f"ticklabels={{{labels}}}"))


def _series(series: Series, plot: Plot) -> str:
    breadth = series.breadth * plot.width / (plot.x.high - plot.x.low)
    look = {
        "bars": f"ybar, bar width={breadth:.2f}em, fill, draw=none",
        "curve": f"line width={THICK}em, line join=round, {series.dash}",
        "area": "fill, draw=none",
        "marks": f"only marks, mark=*, mark size=0.22em, line width={THIN}em",
    }[series.look]
    # Heights too small to see would be too small for TeX's arithmetic.
    points = " ".join(f"({x:.6g},{y if abs(y) > plot.y.high * 1e-5 else 0:.4g})" for x, y in series.points)
    closing = r" \closedcycle" if series.look == "area" else ""
    points = "\n      ".join(textwrap.wrap(points, 110, break_on_hyphens=False))
    return rf"\addplot[{colour_name(series.colour)}, {look}] coordinates {{{points}}}{closing};"
