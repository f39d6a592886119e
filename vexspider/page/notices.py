"""What a page says about its records: that there are none and why, or how many. Patterns match lower case."""

import re
from collections.abc import Sequence
from typing import Literal

from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region

Cause = Literal["block", "login", "error", "changed"]

_THINGS = r"(?:results?|match\w*|items?|products?|records?|rows?|entries|hits|listings?|jobs|posts?|articles?)"

NO_RESULTS = re.compile(
    rf"\bno (?!more)(?:\w+ ){{0,2}}{_THINGS}\b|(?<![\d.,])\b0 (?:\w+ )?{_THINGS}\b"
    r"|^[^(]{0,40}\bthere (?:are|were|is) no\b"  # further on, or in brackets, it is a remark within a text
    r"|\bno (?:\w+ ){1,4}(?:found|match\w*|yet|available)\b|\bno \w+ (?:has|have) been\b"
    r"|\bnothing (?:\w+ ){0,4}(?:found|match\w*|to show|to display|here yet)"
    r"|(?:did not|didn.t|does not|doesn.t) (?:match|return|find)|(?:could not|couldn.t|can.t|cannot) find any"
    r"|keine (?:\w+ )?(?:ergebnis|treffer|suchergebnis|produkte|artikel|einträge)|nichts gefunden"
    r"|(?<![\d.,])\b0 (?:treffer|ergebnis|résultat|resultado|risultat)|aucun (?:résultat|produit|article)"
    r"|sin resultados|no (?:se (?:han )?encontr|hay resultados)|nessun (?:risultato|prodotto)"
    r"|nenhum (?:resultado|produto)|geen (?:resultaten|producten)|brak wyników|inga (?:resultat|träffar)"
    r"|ingen (?:resultater|treff)|ni (?:zadetkov|rezultatov)|nema rezultata|žádné výsledky|sonuç bulunamadı"
    r"|ничего не найдено|нет результатов|لا توجد نتائج|결과가 없습니다"
    r"|見つかりませんでした|該当する.{0,12}ありません|(?<!\d)0 ?件|没有找到|未找到|找不到和|沒有找到"
)

_OF_A_SEARCH = re.compile(r"res[uü]l|r[ié]s?ul?tat|match|search|f[io]u?nd|treffer|ergebnis|[“\"„«]")
_SENTENCE = re.compile(r"\b(?:the|we|our|is|are|will|please)\b.{20,}[.!…]$")
_DENIAL = re.compile(r"\b(?:no|not|none|nothing|never|cannot|zero|0|empty|sorry|unfortunately|try|add|first)\b|n.t\b")
_GONE = re.compile(
    r"no longer (?:available|exists|listed)|has (?:been removed|expired)|^(?:error )?404\b|^not found"
    r"|\b(?:page|product|item|article|listing|job|offer|this|we|sorry)\b.{0,40}"
    r"(?:not found|(?:does not|doesn.t) exist|(?:could not|couldn.t|can.t|cannot) (?:be found|find))"
    r"|nicht (?:gefunden|mehr verfügbar)|introuvable|n.est plus disponible|no encontrad[ao]|ya no está disponible"
    r"|non trovat[ao]|niet gevonden|не найден"
)
_RANGE = re.compile(
    r"(?<![\d.,/-])(\d{1,5}) ?(?:[-–]|to|bis|à) ?(\d{1,5}) (?:of|von|sur|de|di|van) \D{0,12}(\d[\d.,]{0,12})"
)
LONGEST = 300  # characters of a notice
LINES_ABOVE = 5  # how far above the records a notice can be about them

TROUBLE: dict[Cause, re.Pattern[str]] = {
    "block": re.compile(
        r"captcha|not a robot|are (?:you )?(?:a )?(?:human|robot)|security check|checking your browser"
        r"|(?:unusual|automated|suspicious) (?:traffic|access|activity|requests)|too many requests|rate limit"
        r"|access (?:is |has been )?denied|been blocked|just a moment|pardon our interruption|\bforbidden\b"
        r"|zugriff verweigert|accès refusé|acceso denegado|验证码|安全验证"
    ),
    "login": re.compile(
        r"(?:please|must|need to|have to) (?:log|sign) ?in\b|(?:log|sign) ?in to (?:continue|see|view)"
        r"|session (?:has )?expired"
    ),
    "error": re.compile(
        r"\berror\b|(?:^|http |code:? )(?:404|50[0234])\b|page not found|went wrong|maintenance|bad gateway|timed out"
        r"|(?:temporarily|currently|service) unavailable|again (?:later|shortly|soon)|back (?:shortly|soon)"
        r"|(?:enable|requires?) javascript|^loading\b"
        r"|fehler|erreur|errore|ошибка|エラー|错误"
    ),
}


def said(page: Page, line: Piece, pattern: re.Pattern[str]) -> re.Match[str] | None:
    text = page.layer.text_of(line.start, line.end)
    return pattern.search(text.casefold()) if len(text) <= LONGEST else None


def failed_search(page: Page, record: Region) -> Piece | None:
    """The line right above the first record that says a search found nothing: what follows is only suggested."""
    for line in page.lines_between(0, record.start)[-LINES_ABOVE:]:
        is_plain = page.layer.links[line.start] < 0 and not page.is_aside(line.element, record.root)
        if is_plain and said(page, line, NO_RESULTS) and said(page, line, _OF_A_SEARCH):
            return line
    return None


def gone(page: Page) -> Piece | None:
    """The main heading, if it says that what the page was about is not there."""
    headings = (heading.line for heading in page.headings if heading.rank == 1)
    return next((line for line in headings if said(page, line, _GONE)), None)


def stated_count(page: Page) -> int | None:
    """How many records the page says that it shows: 20, for "21–40 of 340"."""
    found = (tuple(int(re.sub(r"\D", "", n)) for n in match.groups()) for match in _RANGE.finditer(page.layer.text))
    counts = {last - first + 1 for first, last, total in found if 0 < first <= last <= total}
    return counts.pop() if len(counts) == 1 else None


def other_news(lines: Sequence[str]) -> str | None:
    """The first English sentence of these lines, if none of them denies anything or speaks of a search."""
    if any(_DENIAL.search(line.casefold()) or _OF_A_SEARCH.search(line.casefold()) for line in lines):
        return None
    return next((line for line in lines if len(line) <= LONGEST and _SENTENCE.search(line.casefold())), None)
