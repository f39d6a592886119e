"""The default engine's weights and thresholds, and what each trades off."""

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

# Judging a column against a field's profile: log-odds for each signal at full strength.
EVIDENCE = {
    "text": -1.0,
    "address": 1.0,
    "kind": 3.2,
    "other_kind": -3.0,
    "shape": 2.0,
    "motley": -2.0,
    "length": -4.5,
    "characters": -4.0,
    "words": 2.5,
    "vocabulary": 2.5,
    "constant": -4.0,
    "varied": -2.0,
    "sparse": -3.5,
    "dense": -1.5,
    "label": 3.0,
    "other_label": -1.5,
    "caption": -3.0,
    "furniture": -3.0,
    "class_words": 2.0,
    "named": 1.2,
    "url": 1.2,
    "other_url": -2.2,
    "size": -1.0,
    "prominence": -0.8,
    "linked": -0.4,
    "lines": -1.2,
    "edges": -0.8,
    "prominent": 1.5,
    "long": 2.0,
    "exact_shape": 0.5,
    "first": -0.3,
    "struck": -3.0,
    "unseen": -1.5,
    "colour": -0.3,
    "placeholder": -15.0,
    "relabelled": -4.0,
    "swapped": -8.0,
    "cut": -0.8,
    "relations": 1.2,
    "template": 5.0,
}
FIELD_FLOOR = 0.0
"""The evidence below which a field is taken to be gone. Higher gives fewer wrong values, and more nulls."""
FIELD_SURE = 2.5
"""The evidence below which a field is reported. Higher misses fewer wrong columns, and raises more false alarms."""
CLOSE_FIT, STAND_IN_FLOOR = 0.7, 4.0
"""If the template fits all other fields this closely, one that it lacks needs this much evidence to be found anew."""
DRIFTED_FIT = 0.5
"""A changed page's template is drawn again from what it found if it fits a field less well. Higher is slower."""
SWAP_MARGIN = 1.5
"""How much better two columns must fit each other's field to count as swapped."""
CERTAIN_FIT = 0.85
"""How closely the stored template must fit for the search to stop there. Lower is faster, and trusts it more."""
TRUSTED = 5.3
"""The score from which a table is emitted. Lower survives more redesigns, and invents records on more wrong pages."""
UNLIKELY_VALUE = -4.0
"""The evidence from one value alone below which it is no candidate for a field in the geometric parse."""
