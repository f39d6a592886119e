"""Small changes to plain data, for tests of what reads it."""

from copy import deepcopy

from hypothesis import strategies as st

ODD = [None, "", " ", "x", "(", "image a b", "link", "image", "line", [], {}, True, 0, 1, -1, 1e-320, 1e308, 10**18]
_GONE = object()


def _places(data, place=()):
    members = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, member in members:
        yield (*place, key)
        yield from _places(member, (*place, key))


def mutants(data):
    """The data with one member removed, replaced, or off by one. Long lists are no likelier to be hit than short."""
    groups = {}
    for place in _places(data):
        names = tuple(step for step in (place[0], *place[1:-1]) if isinstance(step, str))
        groups.setdefault((len(place), names), []).append(place)

    def mutant(place, value, step):
        holder = copy = deepcopy(data)
        for key in place[:-1]:
            holder = holder[key]
        if value is _GONE:
            del holder[place[-1]]
        else:
            holder[place[-1]] = holder[place[-1]] + step if step and type(holder[place[-1]]) is int else value
        return copy

    places = st.sampled_from(list(groups.values())).flatmap(st.sampled_from)
    return st.builds(mutant, places, st.sampled_from([_GONE, *ODD]), st.sampled_from([0, 1, -1]))
