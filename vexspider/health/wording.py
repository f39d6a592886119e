"""What sites say when they have no records to show. The patterns match text in lower case."""

import re
from typing import Literal

Cause = Literal["block", "login", "error", "changed"]

_THINGS = r"(?:results?|match\w*|items?|products?|records?|rows?|entries|hits|listings?|jobs|posts?|articles?)"

NO_RESULTS = re.compile(
    rf"\bno (?!more)(?:\w+ ){{0,2}}{_THINGS}\b|(?<![\d.,])\b0 (?:\w+ )?{_THINGS}\b|\bthere (?:are|were|is) no\b"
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
        r"|(?:temporarily|currently|service) unavailable|try again later|(?:enable|requires?) javascript|^loading\b"
        r"|fehler|erreur|errore|ошибка|エラー|错误"
    ),
}
