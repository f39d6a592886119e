"""What the controls of a pager say, and where they lead."""

import re
import unicodedata
from urllib.parse import parse_qsl, urldefrag, urlsplit

from vexspider.plan.document import Attributes

LONGEST_NAME = 48  # characters
DOTS = ("...", "…")
"""What a pager shows for the pages that it has no room for."""
NAMING_ATTRIBUTES = ("aria-label", "title", "alt")

_FILLER = r"(?: (?:page|pages|results?|items?|posts?|entries|products?|stories|articles|jobs|rows|set|of|9))*"
_NEXT = re.compile(
    rf"(?:go to (?:the )?)?(?:next|older|(?:load|show|view|see) (?:9 )?(?:more|next)|more results){_FILLER}"
    r"|weiter|vor|vorwärts|nächste(?: seite)?|mehr (?:laden|anzeigen)|(?:page )?suivante?|"
    r"(?:voir|afficher|charger) plus"
    r"|(?:página )?siguiente|(?:cargar|ver|mostrar) más|(?:pagina )?successiv[ao]|avanti|próxim[ao](?: página)?"
    r"|seguinte"
    r"|volgende(?: pagina)?|następn[ay](?: strona)?|dalej|nästa(?: sida)?|neste|næste|seuraava|další|naslednja|sljedeća"
    r"|sonraki|далее|впер[её]д|следующая(?: страница)?|التالي|הבא"
    r"|次へ?|次のページへ?|次の ?9 ?件|下一?[页頁]|后页|다음(?: 페이지)?"
)
_ELSEWHERE = re.compile(
    r"\b(?:prev|previous|back|newer|first|last|zurück|vorherige|erste|letzte|précédente?|derni\w+|anterior|últim\w+"
    r"|precedente|indietro|vorige|poprzedni\w|föregående|forrige|назад|предыдущая|последняя)\b"
    r"|السابق|前へ|前の|最後|上一|前页|[尾末首]页|이전|^[‹<«←⟨❮◀◄⇐]+$|^[›>»]+\|$"
)
_ARROW = re.compile(r"[›>→⟩❯▶►▸⇒]")
_DOUBLE_ARROW = re.compile(r"»|>>|››")
_CAROUSEL = re.compile(r"carousel|slide(?!bar)|swiper|slick|splide|flickity|owl-|datepicker|calendar|lightbox", re.I)
_OFF = re.compile(r"(?<![a-z:])(?:disabled|inactive)(?![a-z:])", re.I)
_PAGE_KEY = re.compile(r"pag|^p$|^p[gn]$|seite|start|offset|skip|from", re.I)


def plain_name(text: str) -> str:
    """A name without its case, counts and ornaments; or its ornaments, if it has nothing else."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(re.sub(r"\d+", "9", " ".join(re.findall(r"[^\W_]+", text))).split()) or "".join(text.split())


def number_in(text: str) -> int | None:
    """The page number that a text is."""
    found = re.fullmatch(r"[\s\[(|,·]*(\d{1,6})[\s\])|,·]*", text)
    return int(found[1]) if found else None


def onwardness(name: str) -> float:
    """How surely a plain name means "next". A double arrow often means "last"."""
    if _NEXT.fullmatch(name):
        return 2.5
    return 1.5 if _ARROW.fullmatch(name) or name == "more" else 1.0 if _DOUBLE_ARROW.fullmatch(name) else 0.0


def leads_elsewhere(name: str) -> bool:
    return bool(_ELSEWHERE.search(name))


def relations(attributes: Attributes) -> list[str]:
    return (attributes.get("rel") or "").lower().split()


def is_off(attributes: Attributes) -> bool:
    off = "disabled" in attributes or attributes.get("aria-disabled") == "true"
    return off or bool(_OFF.search(attributes.get("class") or ""))


def names_a_carousel(attributes: Attributes) -> bool:
    said = (attributes.get(name) or "" for name in ("class", "id", "aria-label", "aria-roledescription"))
    return bool(_CAROUSEL.search(" ".join(said)))


def may_lead_to(page: str, address: str) -> bool:
    """Any page may lead to the web, and only a saved one to a file."""
    return address.startswith(("http://", "https://")) or (address.startswith("file://") and page.startswith("file:"))


def address_from(page: str, href: str | None) -> str | None:
    """The address, if a link leads to another page."""
    return href if href and may_lead_to(page, href) and urldefrag(href).url != urldefrag(page).url else None


def direction(page: str, href: str) -> int:
    """1 if the address is the page's with a higher page number, -1 if with a lower one, and else 0."""
    here, there = urlsplit(page), urlsplit(href)
    if here.netloc != there.netloc:
        return 0
    old = dict(parse_qsl(here.query))
    for key, value in parse_qsl(there.query):
        if _PAGE_KEY.search(key) and (new := number_in(value)) is not None and value != old.get(key):
            if new == 1 and key not in old:
                return 0  # the first page, or the second of a site that counts from 0
            return 1 if new > (number_in(old.get(key, "")) or 0) else -1
    numbers = [re.findall(r"(?i)(?:page|seite|/p)[-_/]?(\d{1,6})\b", part.path) for part in (here, there)]
    before, after = (int(found[-1]) if found else 1 for found in numbers)
    return (after > before) - (after < before)
