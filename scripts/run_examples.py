#!/usr/bin/env python3
"""Runs the examples of Markdown pages in the current folder, and exits with 1 if any goes wrong.

Each line of an `sh` block must succeed with no input. In a `console` block a line that starts with
`$ ` must also print the lines after it, where `...` stands for any text. Blank lines and spaces at
the ends of lines do not count.
"""

import argparse
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

BLOCK = re.compile(r"^```(sh|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@dataclass
class Example:
    command: str
    output: str | None


def examples(page: str) -> list[Example]:
    found = []
    for kind, text in BLOCK.findall(page):
        if kind == "sh":
            found += [Example(line, None) for line in text.splitlines() if line.strip()]
        else:
            parts = (part.partition("\n") for part in re.split(r"^\$ ", text, flags=re.MULTILINE))
            found += [Example(command, output) for command, _, output in parts if command]
    return found


def matches(expected: str, output: str) -> bool:
    def plain(text: str) -> str:
        return "\n".join(line.rstrip() for line in text.splitlines() if line.strip())

    pattern = ".*".join(map(re.escape, plain(expected).split("...")))
    return re.fullmatch(pattern, plain(output), re.DOTALL) is not None


def fault(example: Example) -> str | None:
    command = ["bash", "-o", "pipefail", "-c", example.command]
    run = subprocess.run(command, input="", capture_output=True, encoding="utf-8", check=False)
    if run.returncode:
        return f"it exits with {run.returncode}:\n{run.stderr[-2000:]}"
    if example.output is not None and not matches(example.output, run.stdout):
        return f"it prints:\n{run.stdout[:2000]}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, nargs="+")
    parser.add_argument("--skip", action="append", default=[], help="a command to leave out")
    options = parser.parse_args()
    faults = 0
    for page in options.pages:
        found = examples(page.read_text(encoding="utf-8"))
        if not found:
            parser.error(f"{page} has no example")
        for example in (example for example in found if example.command not in options.skip):
            print(f"{page}: {example.command}", flush=True)
            if cause := fault(example):
                print(f"WRONG: {cause}")
                faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
