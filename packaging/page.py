#!/usr/bin/env python3
"""Builds the browser version into target/page, a folder that any static host can serve."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from licences import ROOT, metadata, notices

TARGET = "wasm32-unknown-unknown"
PAGE = ROOT / "target" / "page"
# Debian 12's version 108 makes a page that does not start. This one is tested.
OLDEST_BINARYEN = 121


def call(*command: str | Path) -> None:
    if subprocess.run(command, cwd=ROOT).returncode != 0:
        sys.exit(f"{Path(command[0]).name} failed")


def wasm_bindgen(version: str, builds: Path) -> str:
    """The tool must be of the same version as the crate. If none such is on the PATH, it is built."""
    root = builds / f"wasm-bindgen-{version}"
    for tool in filter(None, [shutil.which("wasm-bindgen"), shutil.which("wasm-bindgen", path=root / "bin")]):
        if subprocess.check_output([tool, "--version"], text=True).split()[1] == version:
            return tool
    call("cargo", "install", "wasm-bindgen-cli", "--version", version, "--bin", "wasm-bindgen", "--root", root)
    return str(root / "bin" / "wasm-bindgen")


def build_program(app: Path) -> None:
    call("cargo", "build", "--locked", "--profile", "web", "--features", "quiet", "--target", TARGET)
    project = metadata(TARGET)
    builds = Path(project["target_directory"])
    version = next(package["version"] for package in project["packages"] if package["name"] == "wasm-bindgen")
    program = builds / TARGET / "web" / "physics-lab.wasm"
    options = "--target web --no-typescript --remove-name-section --out-name lab".split()
    call(wasm_bindgen(version, builds), *options, "--out-dir", app, program)
    merge_equal_functions(app / "lab_bg.wasm")


def merge_equal_functions(program: Path) -> None:
    """This pass alone: all of Binaryen's make the program a tenth smaller, but larger once it is compressed."""
    version = subprocess.check_output(["wasm-opt", "--version"], text=True) if shutil.which("wasm-opt") else ""
    if (number := re.search(r"\d+", version)) and int(number[0]) >= OLDEST_BINARYEN:
        call("wasm-opt", "--duplicate-function-elimination", program, "--output", program)
    else:
        print(f"Without wasm-opt {OLDEST_BINARYEN} or later, the page is 2% larger than it need be.", file=sys.stderr)


def lay_out(app: Path) -> None:
    """The folder of scripts is named after what it holds, so that no cache can mix two versions."""
    files = sorted(file for file in app.rglob("*") if file.is_file())
    outer = {name: (ROOT / "web" / name).read_text("utf-8") for name in ["index.html", "manifest.json", "offline.js"]}
    contents = [file.read_bytes() for file in files] + [text.encode() for text in outer.values()]
    folder = "app-" + hashlib.sha256(b"".join(contents)).hexdigest()[:12]
    blanks = {
        "@APP@": folder,
        "@BYTES@": str((app / "lab_bg.wasm").stat().st_size),
        "@FILES@": " ".join(["manifest.json", *(f"{folder}/{file.relative_to(app).as_posix()}" for file in files)]),
    }
    shutil.rmtree(PAGE, ignore_errors=True)
    shutil.copytree(app, PAGE / folder)
    for name, text in outer.items():
        for blank, value in blanks.items():
            text = text.replace(blank, value)
        (PAGE / name).write_text(text, "utf-8")
    (PAGE / "licences.txt").write_text(notices(TARGET), "utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        app = Path(shutil.copytree(ROOT / "web" / "app", Path(scratch) / "app"))
        for icon in (ROOT / "assets" / "icon").glob("*.png"):
            shutil.copy(icon, app)
        build_program(app)
        lay_out(app)
    print(f"The page is in {PAGE}")


if __name__ == "__main__":
    main()
