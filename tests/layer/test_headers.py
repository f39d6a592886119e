import pytest


def headers(layer):
    return {text: layer.header(owner) for text, owner in zip(layer.texts, layer.owners, strict=True)}


@pytest.mark.parametrize(
    "heading",
    [
        "<thead><tr><td>Name<td>Town<td>Age</thead>",
        "<tr><th>Name<th>Town<th>Age",
        "<tr><td><b>Name</b><td><b>Town</b><td><b>Age</b>",
    ],
)
def test_a_cell_gets_the_heading_above_it(render, heading):
    rows = "<tr><td>Ada<td><a href=x><i>Leeds</i></a><td>36<tr><td>Bo<td>York<td>41"
    found = headers(render(f"<table>{heading}{rows}</table>"))
    assert (found["Ada"], found["Leeds"], found["36"]) == ("Name", "Town", "Age")


def test_spanning_cells_do_not_shift_the_headings(render):
    found = headers(
        render("""<table><tr><th>Team<th colspan=2>Player<th>Goals
        <tr><td rowspan=2>Reds<td>Ada<td>Byrne<td>3<tr><td>Bo<td>Chen<td>5</table>""")
    )
    assert (found["Bo"], found["Chen"], found["5"]) == ("Player", "Player", "Goals")


def test_roles_make_a_table(render):
    found = headers(
        render("""<style>[role=row] { display: flex } [role=row] * { width: 90px }</style><div role=table>
        <div role=row><span role=columnheader>Name</span><span role=columnheader>Age</span></div>
        <div role=row><span>Ada</span><span>36</span></div></div>""")
    )
    assert (found["Ada"], found["36"]) == ("Name", "Age")


def test_headings_stay_in_their_own_table(render):
    found = headers(render("<table><tr><th>A<th>B<tr><td>1<td>2</table><table><tr><td>3<td>4</table><p>after"))
    assert (found["1"], found["3"], found["after"]) == ("A", "", "")


@pytest.mark.parametrize(
    ("cell", "is_pager"),
    [
        ("<table><tr><td>1<td><a href=?page=2>2</a><td><a href=?page=3>...</a></table>", True),
        ("<a href='javascript:back()'>Previous</a> <a href='javascript:on()'>Next</a>", True),
        ("<b>2019</b> <b>2020</b>", False),
        ("<a href=/york>York</a>", False),
    ],
)
def test_a_row_that_turns_the_pages_holds_no_record(render, cell, is_pager):
    layer = render(f"<table><tr><td>Ada<td>36<tr><td>Bo<td>41<tr><td colspan=2>{cell}</table>")
    assert layer.is_heading_row(layer.children[layer.tags.index("tbody")][-1]) == is_pager
