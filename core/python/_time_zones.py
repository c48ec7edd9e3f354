"""The IANA time zones, for `zoneinfo`."""

from io import BytesIO

_rows: list[list[str]] = [row.split() for row in __import__("_imp")._table("time_zones").split("\n")]
FILES = {name: row[-1] for row in _rows for name in row[:-1]}


def open_zone(key: str) -> BytesIO | None:
    return BytesIO(bytes.fromhex(FILES[key])) if key in FILES else None
