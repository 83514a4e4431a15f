#!/usr/bin/env python3
"""Joins rustdoc's JSON descriptions of a library and of the crates that it re-exports from.

cargo-semver-checks looks at one crate, and so takes an item that has moved to another for one that
is gone. In the joined description, which goes to standard output, such an item is the library's.
"""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

# The fields whose numbers are ids of items.
ID_FIELDS = {"id", "root", "items", "impls", "implementations", "fields", "variants", "tuple"}
OWN_CRATE = 0


def renumbered(value: object, new_id: Callable[[int], int], field: str = "") -> object:
    """A copy of part of a description, with new ids."""
    if isinstance(value, dict):
        return {name: renumbered(part, new_id, name) for name, part in value.items()}
    if isinstance(value, list):
        return [renumbered(part, new_id, field) for part in value]
    return new_id(value) if field in ID_FIELDS and isinstance(value, int) else value


def with_shared_ids(crate: dict[str, Any], ids: dict[str, int]) -> dict[str, Any]:
    """The description with ids by which an item has the same number in every crate's."""
    name = crate["index"][str(crate["root"])]["name"]

    def new_id(old: int) -> int:
        named = crate["paths"].get(str(old))
        key = f"{named['kind']} {named['path']}" if named else f"{name} {old}"
        return ids.setdefault(key, len(ids))

    result = cast(dict[str, Any], renumbered(crate, new_id))
    for table in ("index", "paths"):
        result[table] = {str(new_id(int(old))): item for old, item in result[table].items()}
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="the library's, and then the others")
    ids: dict[str, int] = {}
    library, *others = (
        with_shared_ids(json.loads(file.read_bytes()), ids) for file in parser.parse_args().files
    )
    for crate in others:
        crate["index"][str(crate["root"])]["inner"]["module"]["is_crate"] = False
        for table in ("index", "paths"):
            for number, item in crate[table].items():
                if item["crate_id"] == OWN_CRATE or number not in library[table]:
                    library[table][number] = item
    json.dump(library, sys.stdout)


if __name__ == "__main__":
    main()
