import pytest

from vexspider.reader.fallback import ModeFinding, decide

SURE, UNSURE = ModeFinding(True), ModeFinding(True, needs_live=True)
NOTHING, SHELL = ModeFinding(False), ModeFinding(False, needs_live=True)
FAILED = ModeFinding(False, error="no answer")


@pytest.mark.parametrize(
    ("first", "findings", "mode"),
    [
        ("layout", {}, "layout"),
        ("layout", {"layout": SURE}, "layout"),
        ("layout", {"layout": NOTHING}, "layout"),
        ("layout", {"layout": FAILED}, "layout"),
        ("layout", {"layout": UNSURE}, "live"),
        ("layout", {"layout": UNSURE, "live": SURE}, "live"),
        ("layout", {"layout": UNSURE, "live": NOTHING}, "layout"),
        ("layout", {"layout": UNSURE, "live": FAILED}, "layout"),
        ("layout", {"layout": SHELL, "live": NOTHING}, "live"),
        ("layout", {"layout": SHELL, "live": FAILED}, "live"),
        ("live", {}, "live"),
        ("live", {"live": FAILED}, "live"),
    ],
)
def test_the_live_page_counts_unless_it_loses_what_the_laid_out_one_had(first, findings, mode):
    assert decide(first, findings) == mode
