#!/usr/bin/env python3
"""Updates layouts.tsv by asking a release's `llc` which data layout it gives a module.

    grammar/layouts.py 22=llc-22 23="tests/support/llvm_tool.py libLLVM-23.so llc"

The answers of the releases that are not named stay as the table has them.
"""

import re
import shlex
import subprocess
import sys
from itertools import groupby
from pathlib import Path

TABLE = Path(__file__).with_name("layouts.tsv")
HEADER = """\
# The data layout that each release's back end puts in place of the module's. Written by layouts.py.
# A triple that is not listed is like the first row of its architecture that has the most in common with it.
triple\tfirst\tlast\tlayout"""

# Each architecture, and the systems on which its layout differs. The first is the usual one.
LINUX, DARWIN, WINDOWS = "unknown-linux-gnu", "apple-darwin", "pc-windows-msvc"
SYSTEMS = {
    "aarch64": [LINUX, DARWIN, WINDOWS],
    "aarch64_32": ["apple-watchos"],
    "aarch64_be": [LINUX],
    "amdgcn": ["amd-amdhsa"],
    "arm": ["unknown-linux-gnueabihf", DARWIN, WINDOWS],
    "armeb": ["unknown-linux-gnueabi"],
    "avr": ["unknown-unknown"],
    "bpfeb": ["unknown-unknown"],
    "bpfel": ["unknown-unknown"],
    "hexagon": ["unknown-elf"],
    "i386": [LINUX, DARWIN, WINDOWS, "pc-windows-gnu", "pc-elfiamcu"],
    "loongarch32": [LINUX],
    "loongarch64": [LINUX],
    "mips": [LINUX],
    "mips64": ["unknown-linux-gnuabi64"],
    "mips64el": ["unknown-linux-gnuabi64"],
    "mipsel": [LINUX],
    "msp430": ["unknown-unknown"],
    "nvptx": ["nvidia-cuda"],
    "nvptx64": ["nvidia-cuda"],
    "powerpc": [LINUX, "ibm-aix"],
    "powerpc64": [LINUX, "ibm-aix"],
    "powerpc64le": [LINUX],
    "r600": ["unknown-unknown"],
    "riscv32": ["unknown-elf"],
    "riscv64": [LINUX],
    "s390x": [LINUX],
    "sparc": [LINUX],
    "sparcv9": [LINUX],
    "wasm32": ["unknown-unknown", "unknown-emscripten"],
    "wasm64": ["unknown-unknown"],
    "x86_64": [LINUX, DARWIN, WINDOWS, "unknown-linux-gnux32"],
}


def layout(llc: str, triple: str) -> str | None:
    """The layout in the module as `llc` first prints it, unless it has no such back end."""
    command = [*shlex.split(llc), f"-mtriple={triple}", "-O0", "-print-after-all", "-o", "/dev/null"]
    printed = subprocess.run(command, input="", capture_output=True, text=True, check=False).stderr
    found = re.search(r'^target datalayout = "(.+)"', printed, re.MULTILINE)
    return found[1] if found else None


def main() -> None:
    tools = {int(release): llc for release, llc in (argument.split("=", 1) for argument in sys.argv[1:])}
    old = [line.split("\t") for line in TABLE.read_text().splitlines() if not line.startswith("#")][1:]
    newest = max(*tools, *(int(first) for _, first, _, _ in old))
    known = {
        (triple, release): text
        for triple, first, last, text in old
        for release in range(int(first), (newest if last == "-" else int(last)) + 1)
    }
    lines = [HEADER]
    for architecture, systems in SYSTEMS.items():
        for triple in (f"{architecture}-{system}" for system in systems):
            answers = {it: layout(tools[it], triple) if it in tools else known.get((triple, it)) for it in range(newest + 1)}
            for text, run in groupby(answers, key=answers.get):
                releases = list(run)
                if text:
                    lines.append(f"{triple}\t{releases[0]}\t{'-' if releases[-1] == newest else releases[-1]}\t{text}")
    TABLE.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
