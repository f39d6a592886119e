"""Small columns of our own, each with a way in which a cut goes wrong. Joined values show these too seldom."""

import re

from benchmarks.cut_cases import Column, Entry
from vexspider.extract.cut.spans import Text

# A value stands in «», and a link in ‹›. The first text is the example, and those after the ellipsis are not shown.
FAULTS = """
«Assam Blend» - Ida Marsh | ... | «Sencha» - Wen Liu | «Oolong -2 Caddy» - Pia Strand
«Assam Blend» (2019) | ... | «Sencha» | «Oolong Caddy» (2021)
«Ida Marsh» (Picker) | ... | «Wen Liu» (Picker), Pia Strand (Taster)
Packer: «Mill Press»; 2nd batch | ... | Packer: «Reed and Sons»; 1st batch; sold out
«Wen Liu» - Darjeeling | ... | «Ida Marsh» - Assam - Upper Garden
«Assam Blend» 4/1/24 SC | ... | «Winter Edition No. 2 Caddy» 4/3/24 SC
«Assam Blend» 4/1/24 SC | «Sencha» 4/2/24 SC | «Winter Edition No. 2 Caddy» 4/3/24 SC | «Mate, Roasted» 4/4/24 SC
«Assam» - 1 tins | «Sencha» - 2 tins | «Smoked - Winter Edition» - 3 tins | «Mate» - 4 tins
«Assam», Lot 1-7 | «Sencha», Lot 2-7 | «Smoked, Winter Edition», Lot 3-7 | «Mate», Lot 4-7
Assam Morning Blend («C917620») | ... | Oolong (Estate 12) Caddy («C917622»)
«Assam Morning Blend» (C917620) | ... | «Oolong (Estate 12) Caddy» (C917622)
Assam Blend («24-317-cv») | Mate («24-318-cv») | Sencha («24-324-cv») (Sold Out) | Oolong Caddy («24-401-cv»)
by «Ida Marsh» (Tin - 2004) | by «T. Reed (Jr.)» (Pouch - 1999) | by «Wen Liu, et al» | by «Ida Marsh» (Box - 1999)
by ‹Ida Marsh› · «March 3, 2024» · 31 reviews | ... | «March 5, 2024» · 45 reviews | by ‹Wen Liu› · «May 6, 2024»
Size: «36» | Size: «S / M / L» | Size: «Comes in 3 sizes» | Size: «XL» | Size: «Comes in 5 sizes» | Size: «One size»
Shipping: «$6.40» | ... | $29.10 | Shipping: «$4.00» by Friday
Shipping: «$6.40» | Shipping: «$7.10» | Price: $29.10 | Price: $22.48
Our price: «$5.00» (save 10%) | ... | Our price: «$7.50» In stock
Picked: «06/15/2022» ‹[PDF]› | ... | Picked: «07/10/2021» (revised) ‹[PDF]›
«Blend No. 9» (Order Taken for Two Tins). | «Sencha» (n.a., sold). Back 1/2/24. | «Mate» (n.a.). | «Oolong» (n.a.).
(«2») | ... | («1 204»)
Assam Blend - «72091» | Sencha - «71941-COA» | Mate - «74803» | Oolong Caddy - «74153» | Keemun - «72949»
S23G0562 «Assam Blend» | ... | S20A0684, S20A0685 «Sencha» | S21Y15B «Mate»
«S14Y0700». THE LAST OF THE ASSAM | «S14A1286». MARSH v. THE MILL | «S14A0021». LIU v. REED | «S14G0344». ROE v. MATE
B894318, «Marsh, Ltd.» | B476317, «21st Street Blend» | B411516, B411517, «Sencha» | B30317, «Mate»
«2022-CA-003» - Assam Blend | ... | «2023-CA-006, 2022-KA-002» - Sencha
ASSAM BLEND, «30368» (02 Oct 2021) | ... | MARSH & SONS, INC. OOLONG, «30408» (14 Jul 2022)
«ASSAM», 30368 (2021) | «SENCHA CADDY», 30909, 30898 (2021) | «MATE», 30408 (2022) | «OOLONG TIN», 30111 (2022)
May 2, 2022, Lot 21-436, «Assam» | May 3, 2022, Lot 21-767, 21-845, «Sencha» | May 4, 2022, Lot 21-109, «Mate»
"""


def fault_columns() -> list[tuple[Column, int]]:
    """Each with the number of its texts that are shown."""
    found = []
    for line in FAULTS.strip().splitlines():
        texts = line.split(" | ")
        entries = [_entry(text) for text in texts if text != "..."]
        found.append((Column("", entries, is_joined=False), [*texts, "..."].index("...")))
    return found


def _entry(marked: str) -> Entry:
    def span(opening: str, closing: str) -> tuple[int, int]:
        start, end = (len(re.sub("[«»‹›]", "", marked[: marked.index(sign)])) for sign in (opening, closing))
        return start, end

    text = Text(re.sub("[«»‹›]", "", marked), [("a", *span("‹", "›"))] if "‹" in marked else [])
    return text, span("«", "»") if "«" in marked else None
