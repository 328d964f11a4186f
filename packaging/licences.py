#!/usr/bin/env python3
"""Prints the licences of all that is in the program for a target: `licences.py TARGET`."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NOTICE = re.compile("licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def metadata(target: str) -> dict[str, Any]:
    return json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))


def notices(target: str) -> str:
    """Each text stands once, under the names of all that come with it."""
    tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    owners: dict[str, list[str]] = defaultdict(list)
    owners[(ROOT / "LICENSE").read_text("utf-8").strip()].append("Physics Lab")
    for font in sorted((ROOT / "assets" / "licences").iterdir()):
        owners[font.read_text("utf-8").strip()].append(f"Fonts: {font.name}")
    for package in metadata(target)["packages"]:
        if package["source"] and (package["name"], f"v{package['version']}") in used:
            files = sorted(Path(package["manifest_path"]).parent.iterdir())
            texts = [it.read_text("utf-8", "replace").strip() for it in files if it.is_file() and NOTICE.match(it.name)]
            for text in texts or [f"{package['license']}; see {package['repository']}"]:
                owners[text].append(f"{package['name']} {package['version']} ({package['license']})")
    return "".join(f"==== {', '.join(names)} ====\n\n{text}\n\n" for text, names in owners.items())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.stdout.buffer.write(notices(sys.argv[1]).encode())
