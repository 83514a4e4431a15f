"""Builds the Rust halves of the trainer."""

import json
import subprocess
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
BUILD = ["cargo", "build", "--release"]


def build(package: str) -> str:
    """The path of a package's program or library, brought up to date."""
    command = [*BUILD, "--package", package, "--message-format=json-render-diagnostics"]
    lines = subprocess.run(command, cwd=REPOSITORY, check=True, stdout=subprocess.PIPE).stdout
    files = {
        message["target"]["name"].replace("_", "-"): message["filenames"][0]
        for message in map(json.loads, lines.splitlines())
        if message["reason"] == "compiler-artifact" and not message["profile"]["test"]
    }
    return str(files[package])
