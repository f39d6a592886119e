"""The costs of aligning records, and what each trades off."""

# Aligning pieces with a slot. A miss on a cue costs up to its weight. Cues that say what a piece is outweigh those
# that say where it is, since an absent field's neighbour takes its place.
CUES = {
    "path": 5.0,
    "place": 1.0,
    "look": 1.5,
    "before": 1.5,
    "after": 0.6,
    "opens": 1.2,
    "unit": 3.0,
    "icon": 3.5,
    "header": 2.0,
    "shape": 1.2,
    "edges": 0.8,
    "x": 0.5,
}
OTHER_LABEL = 5.0
"""Added where a field that always had its label or heading stands under another."""
OTHER_STATE = 0.25
"""What is left of the cost of a piece that stands only where the field lacks its usual form."""
COST_LIMIT = 6.0
"""Higher finds a field in more varied records, and fills more absent ones wrongly."""
SURE_MARGIN = 0.7
"""A piece this close to the page's cheapest is taken without being compared with its rivals."""
PIVOT_LIMIT = 0.45
"""Higher finds runs whose first element varies, and cuts more records in two."""
RECORD_COST = 3.0
"""How much dearer than the best a full record may be. Higher admits odd records, and advertisements too."""
STRANGER_COST = 0.9
"""The same for the form of records in another container. Higher admits featured records, and advertisements."""
RECORD_PATH_LIMIT = 0.6
"""How far a stored record path may have drifted and still be tried."""
SEEN_LIMIT = 2.0
"""The most that a piece may cost by what a reader sees alone. Higher takes more neighbours for absent fields."""
