"""The previewed records as a file, or sent to an address."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from typing import Any

import aiohttp

from vexspider.errors import VexspiderError
from vexspider.health.redaction import without_secrets
from vexspider.labeller.outcome import Outcome
from vexspider.spreadsheet import as_text

PATIENCE = 20  # seconds that a receiver may take

Records = Sequence[Mapping[str, Any]]


def records_of(outcome: Outcome) -> Records:
    """As `extract` gives them."""
    if outcome.problem or not outcome.reading or not outcome.reading.records:
        raise VexspiderError(outcome.problem or "there are no records yet")
    return [record | {"_url": without_secrets(outcome.draft.sheet.url)} for record in outcome.reading.records]


def as_json(records: Records) -> bytes:
    return f"{json.dumps(records, ensure_ascii=False, indent=2)}\n".encode()


def as_csv(records: Records) -> bytes:
    """The byte order mark tells a spreadsheet that the file is UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(records[0])
    writer.writerows([as_text(_cell(value)) for value in record.values()] for record in records)
    return file.getvalue().encode("utf-8-sig")


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(_cell, value))
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)


async def send(records: Records, address: str) -> None:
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
