"""How likely a program is before it is tried. Its weight is the product of those of its parts."""

ANCHOR_WEIGHTS = {
    "label": 3.0,
    "heading": 1.5,
    "take": 1.0,
    "within": 1.0,
    "path": 1.0,
    "follows": 1.0,
    "link": 1.0,
    "look": 0.6,
}
LESS_LIKELY = 0.5
"""The factor for each thing that may be an accident: a bare tag, being the first of several, a second-best cut."""
UNLIKELY = 0.2
"""The factor for each thing that mostly is one, such as counting pieces."""
