"""LaTeX maths to terms.

The `typesetter` expands `macros` and keeps what a reader would see, the `scanner` tells events from arithmetic,
and the `builder` makes terms of what the grammar finds. `readings` is the way in.
"""
