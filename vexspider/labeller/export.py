"""The previewed records as a file, or sent to an address."""

import csv
import io
import json

import aiohttp

from vexspider.errors import VexspiderError
from vexspider.extract.records import Record
from vexspider.health.redaction import without_secrets
from vexspider.labeller.result import DraftResult
from vexspider.spreadsheet import as_text, cell, columns_for, with_currencies
from vexspider.store.columns import price_fields

PATIENCE = 20  # seconds that a receiver may take


def records_of(result: DraftResult) -> list[Record]:
    """As `extract` gives them."""
    if result.problem or not result.reading or not result.reading.records:
        raise VexspiderError(result.problem or "there are no records yet")
    return [record | {"_url": without_secrets(result.draft.snapshot.url)} for record in result.reading.records]


def as_json(result: DraftResult) -> bytes:
    return f"{json.dumps(records_of(result), ensure_ascii=False, indent=2)}\n".encode()


def as_csv(result: DraftResult) -> bytes:
    """With a crawl's columns and cells. The byte order mark tells a spreadsheet that the file is UTF-8."""
    file, records = io.StringIO(), records_of(result)
    prices = price_fields(result.wrapper.fields.items())
    writer = csv.DictWriter(file, columns := columns_for(records[0], prices))
    writer.writeheader()
    rows = (with_currencies(record, columns) for record in records)
    writer.writerows({name: as_text(cell(value)) for name, value in row.items()} for row in rows)
    return file.getvalue().encode("utf-8-sig")


async def send(records: list[Record], address: str) -> None:
    """One POST of a JSON list. A redirect is not followed, since the records would go where nobody chose."""
    shown = without_secrets(address := address.strip())
    if not address.lower().startswith(("http://", "https://")):
        raise VexspiderError("give an address that starts with http:// or https://")
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PATIENCE)) as client,
            client.post(address, json=records, allow_redirects=False) as response,
        ):
            if response.status >= 300:
                raise VexspiderError(f"{shown} did not take the records: it answers with HTTP status {response.status}")
    except TimeoutError as error:
        raise VexspiderError(f"{shown} gave no answer in {PATIENCE} seconds") from error
    except ValueError as error:
        raise VexspiderError(f"{shown} is not a valid address") from error
    except aiohttp.ClientError as error:
        cause = "nothing answers there" if isinstance(error, aiohttp.ClientConnectorError) else str(error)
        cause = "its certificate is not trusted" if isinstance(error, aiohttp.ClientSSLError) else cause
        raise VexspiderError(f"cannot send to {shown}: {without_secrets(cause)}") from error
