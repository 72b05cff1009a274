#!/usr/bin/env python3
"""Writes back-end-gaps.tsv by asking each release's llc what it can compile.

    grammar/back_end_gaps.py [--after 22] 8=llc-8 9=llc-9 ... 23="tests/support/llvm_tool.py libLLVM-23.so llc"

Only what `retarget` can lower is asked, and only what the newest of these releases compiles.
`--after` names the newest release that the table has been asked of. Its rows then stay, and the older
releases are asked only about what that one fails on and the newest does not, which is far quicker.
"""

import argparse
import os
import shlex
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

TABLE = Path(__file__).with_name("back-end-gaps.tsv")
HEADER = """\
# What `llvm-as` takes and a target's `llc` cannot compile, although a later one can. Written by back_end_gaps.py.
# An operation is an intrinsic, `arithmetic` for the instructions that compute with a type, or `storage` for
# those that only move it. The type `v.float` stands for the vectors of `float`. An architecture stands for
# all whose names begin so.
operation\ttype\tarchitecture\tfirst\tlast"""

TARGETS = {
    "aarch64": "-mtriple=aarch64-linux-gnu",
    "amdgcn": "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900",
    "arm": "-mtriple=armv7-linux-gnueabihf",
    "i386": "-mtriple=i686-linux-gnu",
    "mips": "-mtriple=mips64el-linux-gnuabi64",
    "nvptx": "-mtriple=nvptx64-nvidia-cuda -mcpu=sm_52",
    "powerpc": "-mtriple=powerpc64le-linux-gnu",
    "riscv": "-mtriple=riscv64-linux-gnu -mattr=+m,+f,+d",
    "s390x": "-mtriple=s390x-linux-gnu",
    "wasm": "-mtriple=wasm32-unknown-unknown",
    "x86_64": "-mtriple=x86_64-linux-gnu",
}
SUFFIXES = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64", "x86_fp80": "f80", "fp128": "f128"}

# The result, the parameters and the suffixes. T is the type, E its element, and I and B are integers and
# booleans of its shape.
INTRINSICS = {
    "fptosi.sat": ("I", "T", "I T"),
    "fptoui.sat": ("I", "T", "I T"),
    "frexp": ("{ T , I }", "T", "T I"),
    "ldexp": ("T", "T I", "T I"),
    "llrint": ("L", "T", "L T"),
    "llround": ("L", "T", "L T"),
    "lrint": ("I", "T", "I T"),
    "lround": ("I", "T", "I T"),
    "maximum": ("T", "T T", "T"),
    "maximumnum": ("T", "T T", "T"),
    "minimum": ("T", "T T", "T"),
    "minimumnum": ("T", "T T", "T"),
    "modf": ("{ T , T }", "T", "T"),
    "roundeven": ("T", "T", "T"),
    "sincos": ("{ T , T }", "T", "T"),
    "vector.reduce.fadd": ("E", "E T", "T"),
    "vector.reduce.fmax": ("E", "T", "T"),
    "vector.reduce.fmaximum": ("E", "T", "T"),
    "vector.reduce.fmin": ("E", "T", "T"),
    "vector.reduce.fminimum": ("E", "T", "T"),
    "vector.reduce.fmul": ("E", "E T", "T"),
}

STORAGE = """
@cell = global T zeroinitializer
define internal T @pick(i1 %c, T %a, T %b) noinline {
  %r = select i1 %c, T %a, T %b
  ret T %r
}
define void @storage(T* %p, i1 %c) {
entry:
  %a = load volatile T, T* %p
  br i1 %c, label %more, label %done
more:
  %b = load volatile T, T* @cell
  %picked = call T @pick(i1 %c, T %a, T %b)
  br label %done
done:
  %r = phi T [ zeroinitializer, %entry ], [ %picked, %more ]
  store T %r, T* %p
  ret void
}
"""
ARITHMETIC = """
define void @arithmetic(T* %p, D* %q, I* %n) {
  %a = load volatile T, T* %p
  %d = load D, D* %q
  %i = load I, I* %n
  %b = fptrunc D %d to T
  %c = sitofp I %i to T
  %sum = fadd T %a, %b
  %ratio = fdiv T %sum, %c
  %minus = fneg T %ratio
  %less = fcmp olt T %a, %minus
  %r = select B %less, T %a, T %minus
  %wide = fpext T %r to D
  %whole = fptosi T %sum to I
  store T %r, T* %p
  store D %wide, D* %q
  store I %whole, I* %n
  ret void
}
"""


class Probe(NamedTuple):
    operation: str
    element: str
    is_vector: bool

    def text(self) -> str:
        """A function that does the operation on what it loads, so that no calling convention is asked."""
        elements = {"T": self.element, "I": "i32", "L": "i64", "D": "double", "B": "i1"}
        types = {key: f"<4 x {it}>" if self.is_vector else it for key, it in elements.items()} | {"E": self.element}
        codes = {key: "v4" * self.is_vector + SUFFIXES.get(it, it) for key, it in elements.items()}
        if self.operation not in INTRINSICS:
            text = STORAGE if self.operation == "storage" else ARITHMETIC
            for name in ("@cell", "@pick", f"@{self.operation}"):
                text = text.replace(name, f"{name}_{codes['T']}")
            return "".join(types.get(letter, letter) for letter in text)
        result, params, suffixes = ([types.get(it, it) for it in part.split()] for part in INTRINSICS[self.operation])
        suffixes = [codes[it] for it in INTRINSICS[self.operation][2].split()]
        name, ty = ".".join(["llvm", self.operation, *suffixes]), " ".join(result)
        addresses = "".join(f", {it}* %p{index}" for index, it in enumerate(params))
        loads = "".join(f"  %a{index} = load {it}, {it}* %p{index}\n" for index, it in enumerate(params))
        arguments = ", ".join(f"{it} %a{index}" for index, it in enumerate(params))
        return (
            f"declare {ty} @{name}({', '.join(params)})\n"
            f"define void @{name.replace('.', '_')}({ty}* %out{addresses}) {{\n{loads}"
            f"  %r = call {ty} @{name}({arguments})\n  store {ty} %r, {ty}* %out\n  ret void\n}}\n"
        )


def first_releases() -> dict[str, int]:
    """The release that introduced each operation."""
    rows = (line.split("\t") for line in Path(__file__).with_name("intrinsics.tsv").read_text().splitlines())
    firsts = {row[0]: int(row[-2]) for row in reversed(list(rows)) if row[0] in INTRINSICS}
    return firsts | {"arithmetic": 11, "storage": 11}


def exists(probe: Probe, release: int, firsts: dict[str, int]) -> bool:
    """Whether `llvm-as` of that release takes the probe."""
    vectors_since = {"lrint": 18, "llrint": 18, "lround": 20, "llround": 99}.get(probe.operation, 0)
    return (
        release >= firsts[probe.operation]
        and (release >= 11 or probe.element != "bfloat")
        and (release >= vectors_since if probe.is_vector else not probe.operation.startswith("vector."))
    )


def compiles(command: list[str], probes: list[Probe]) -> bool:
    text = "".join(probe.text() for probe in probes)
    environment = os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"}
    # Old back ends can loop for ever. The limit is on CPU time, so that a busy machine gives the same answers.
    limited = ["prlimit", "--cpu=20", "--core=0", *command]
    done = subprocess.run(limited, input=text, capture_output=True, text=True, env=environment, check=False)
    # PTX has no library to call.
    return done.returncode == 0 and "error" not in done.stderr and ".extern .func" not in done.stdout


def failures(command: list[str], probes: list[Probe]) -> list[Probe]:
    """Halves the probes until each failure stands alone."""
    if not probes or compiles(command, probes):
        return []
    if len(probes) <= 4:
        return [probe for probe in probes if len(probes) == 1 or not compiles(command, [probe])]
    middle = len(probes) // 2
    return failures(command, probes[:middle]) + failures(command, probes[middle:])


def rows(architecture: str, tools: dict[int, str], after: int | None) -> Iterator[str]:
    def command(release: int) -> list[str]:
        return [*shlex.split(tools[release]), "-disable-symbolication", *TARGETS[architecture].split()]

    print(f"asking about {architecture}", file=sys.stderr)
    firsts, newest = first_releases(), max(tools)
    elements = ["half", "bfloat", "float", "double"]
    elements += {"i386": ["x86_fp80"], "x86_64": ["x86_fp80", "fp128"], "amdgcn": [], "nvptx": []}.get(architecture, ["fp128"])
    probes = [
        Probe(operation, element, is_vector)
        for element in elements
        for operation in [*INTRINSICS, *(["arithmetic", "storage"] if element == "bfloat" else [])]
        for is_vector in (False, True)
    ]
    probes = [probe for probe in probes if exists(probe, newest, firsts)]
    if after:
        probes = failures(command(after), probes)
    hopeless = failures(command(newest), probes)
    failed: defaultdict[Probe, list[int]] = defaultdict(list)
    for release in sorted(tools)[:-1] if probes != hopeless else []:
        if not compiles(command(release), []):
            print(f"llc {release} lacks {architecture}", file=sys.stderr)
            continue
        asked = [probe for probe in probes if probe not in hopeless and exists(probe, release, firsts)]
        basics = [probe for probe in asked if probe.operation not in INTRINSICS]
        missing = [probe for probe in basics if not compiles(command(release), [probe])]
        # Where `bfloat` is lowered as a whole, its intrinsics are too.
        asked = [probe for probe in asked if probe not in basics and not (missing and probe.element == "bfloat")]
        for probe in missing + failures(command(release), asked):
            failed[probe].append(release)
    for probe, releases in failed.items():
        for _, run in groupby(enumerate(releases), key=lambda pair: pair[1] - pair[0]):
            span = [release for _, release in run]
            yield f"{probe.operation}\t{'v.' * probe.is_vector}{probe.element}\t{architecture}\t{span[0]}\t{span[-1]}"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--after", type=int)
    parser.add_argument("tools", nargs="+", metavar="RELEASE=LLC")
    options = parser.parse_args()
    tools = {int(release): llc for release, llc in (argument.split("=", 1) for argument in options.tools)}
    kept = TABLE.read_text().removeprefix(HEADER).strip().splitlines() if options.after else []
    found = [row for architecture in TARGETS for row in rows(architecture, tools, options.after)]
    TABLE.write_text("\n".join([HEADER, *sorted({*kept, *found})]) + "\n")


if __name__ == "__main__":
    main()
