import pytest

from vexspider.health.redaction import without_secrets


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("at https://me:p@ss@shop.example/a?q=tea", "at https://shop.example/a?q=tea"),
        ("invalid hostname: me:pass@shop.example", "invalid hostname: shop.example"),
        ("https://shop.example/?author=Ines&api_key=abc: gone", "https://shop.example/?author=Ines&api_key=***: gone"),
        ("https://shop.example/@ines by ines@shop.example", "https://shop.example/@ines by ines@shop.example"),
    ],
)
def test_logins_and_keys_leave_an_address(text, kept):
    assert without_secrets(text) == kept
